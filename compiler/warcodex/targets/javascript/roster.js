// The units of one system, as play has left them.
//
// A unit's key is its id, with `#2` after it for a second copy. A unit that was made in play has a
// key such as `gang+1`, or `gang+battle-1` if a battle made it. `saved` is JSON data: for each
// key, the state that differs from the unit's start, or for a made unit all of its fields.
const Roster = (() => {
  const { ROW, UNIT, has, fromPairs, isSameData } = Runtime;

  const mapped = (object, change) =>
    fromPairs(Object.entries(object).map(([name, it]) => [name, change(it)]));

  /** Saved state outlives the rules that it was made under, and may no longer suit its field. */
  function suits(field, value) {
    const isItem = {
      int: Number.isInteger,
      bool: (it) => typeof it === "boolean",
      text: (it) => typeof it === "string" && (!field.choices || field.choices.includes(it)),
      row: (it) => it[ROW] && it[ROW].chart === field.of,
      unit: (it) => it[UNIT] && it[UNIT].kind.name === field.of,
      other: (it) => typeof it === "object",
    }[field.type];
    return field.items ? Array.isArray(value) && value.every(isItem) : isItem(value);
  }

  return class Roster {
    constructor(system, saved) {
      this.system = system;
      this.saved = new Map(Object.entries(saved));
      this.built = new Map(system.units.map((entry) => [entry.id, entry]));
      this.units = new Map();
      // Each unit and field whose saved value could not be taken.
      this.misfits = [];
      // What goes before the number in the key of a unit that is taken in.
      this.tag = "";
    }

    static keyFor(id, copy) {
      return copy > 1 ? `${id}#${copy}` : id;
    }

    static split(key) {
      const [id, copy = 1] = key.split("#");
      return { id, copy: Number(copy) };
    }

    static isMade(key) {
      return key.includes("+");
    }

    /** The id and name of each unit of a kind that a person can pick. */
    listed(kind) {
      const built = this.system.units
        .filter((entry) => entry.kind === kind && !entry.id.includes("/"))
        .map((entry) => [entry.id, entry.fields.name]);
      const made = [...this.saved.keys()]
        .filter((key) => key.startsWith(`${kind}+`) && this.unit(key))
        .map((key) => [key, this.unit(key).name]);
      return [...built, ...made];
    }

    /** As `unit`, for a key that a person or a host gave. */
    need(key) {
      const unit = typeof key === "string" && this.unit(key);
      if (!unit) throw new Runtime.Stop("input", `${this.system.name} has no unit ${key}.`);
      return unit;
    }

    /** A field's value from plain data: a row by its key, a unit by its key or its given fields. */
    entry(field, data) {
      const item = (it) => {
        if (it === null || it === undefined) return NaN;
        if (field.type === "row") return this.system.charts[field.of].row(it);
        if (field.type !== "unit") return this.decode(it, 1);
        return typeof it === "object"
          ? this.muster(this.system.kinds[field.of], it)
          : this.need(it);
      };
      const value = field.items && Array.isArray(data) ? data.map(item) : item(data);
      if (suits(field, value)) return value;
      throw new Runtime.Stop("input", `${field.label} cannot be ${data}.`);
    }

    entries(fields, data) {
      const entered = fields.filter((field) => has(data, field.name));
      return fromPairs(entered.map((field) => [field.name, this.entry(field, data[field.name])]));
    }

    muster(kind, data) {
      const fields = Runtime.admit(this.system, kind.fields, this.entries(kind.fields, data));
      const unit = Object.assign(Runtime.emptyUnit(kind), fields);
      this.keyOf(unit);
      return unit;
    }

    /** The unit with a key, or undefined if this build cannot make it. */
    unit(key) {
      if (!this.units.has(key)) {
        if (Roster.isMade(key)) this.loadMade(key);
        else this.loadBuilt(key);
      }
      return this.units.get(key);
    }

    loadBuilt(key) {
      const { id, copy } = Roster.split(key);
      const entry = this.built.get(id);
      if (!entry || !Number.isInteger(copy) || Roster.keyFor(id, copy) !== key) return;
      const unit = Runtime.emptyUnit(this.system.kinds[entry.kind], key);
      this.units.set(key, unit);
      this.reset(unit);
      for (const field of unit[UNIT].kind.fields) {
        if (field.changes) this.restore(unit, field);
      }
    }

    loadMade(key) {
      const [kind] = key.split("+");
      if (!has(this.system.kinds, kind) || !this.saved.has(key)) return;
      const unit = Runtime.emptyUnit(this.system.kinds[kind], key);
      this.units.set(key, unit);
      for (const field of unit[UNIT].kind.fields) {
        if (this.restore(unit, field)) continue;
        if (!has(field, "default")) {
          this.units.set(key, undefined);
          return;
        }
        unit[field.name] = Runtime.evaluate(field.default, unit);
      }
    }

    /** Gives a field its saved value, and says whether there was one that it could take. */
    restore(unit, field) {
      const saved = this.saved.get(unit[UNIT].key) || {};
      if (!has(saved, field.name)) return false;
      try {
        const value = this.decode(saved[field.name], 1);
        if (suits(field, value)) {
          unit[field.name] = value;
          return true;
        }
      } catch (error) {
        if (!(error instanceof Runtime.Stop)) throw error;
      }
      this.misfits.push([unit, field]);
      return false;
    }

    /** Puts a unit back as it was before any play. */
    reset(unit) {
      const { kind, key } = unit[UNIT];
      if (Roster.isMade(key)) {
        for (const field of kind.fields) {
          if (field.role === "state") unit[field.name] = Runtime.evaluate(field.default, unit);
        }
        return;
      }
      const { id, copy } = Roster.split(key);
      Object.assign(unit, this.decode(this.built.get(id).fields, copy));
      if (copy > 1) unit.name += ` (${copy})`;
    }

    /** A unit's key. One that has none yet is taken in under the first that is free. */
    keyOf(unit) {
      const about = unit[UNIT];
      for (let number = 1; about.key === null; number += 1) {
        const key = `${about.kind.name}+${this.tag}${number}`;
        if (this.saved.has(key) || this.units.get(key)) continue;
        about.key = key;
        this.units.set(key, unit);
      }
      return about.key;
    }

    /** The units inside a second copy are second copies too. */
    decode(data, copy) {
      const lost = () => {
        throw new Runtime.Stop("rule", "Something that was saved is no longer in the rules.");
      };
      if (typeof data !== "object") return data;
      if (data === null) return lost();
      if (Array.isArray(data)) return data.map((it) => this.decode(it, copy));
      if (data.$unit) return this.unit(Roster.keyFor(data.$unit, copy)) || lost();
      if (!data.$row) return mapped(data, (it) => this.decode(it, copy));
      const [chart, key] = data.$row;
      return has(this.system.charts, chart) ? this.system.charts[chart].row(key) : lost();
    }

    /** A value as JSON data. The units that it refers to are added to `met`. */
    encode(value, met = new Set()) {
      if (typeof value !== "object") return value;
      if (Array.isArray(value)) return value.map((it) => this.encode(it, met));
      if (value[ROW]) return { $row: [value[ROW].chart, value[ROW].key] };
      if (!value[UNIT]) return mapped(value, (it) => this.encode(it, met));
      met.add(value);
      return { $unit: this.keyOf(value) };
    }

    /** Every unit that can be reached from a value, the nearest first. */
    reach(value) {
      const met = new Set();
      this.encode(value, met);
      for (const unit of met) this.encode(Object.values(unit), met);
      return [...met];
    }

    /** Marks as taken the keys that another roster gave to the units in a value. */
    reserve(value, seen = new Set()) {
      if (typeof value !== "object" || value[ROW] || seen.has(value)) return;
      seen.add(value);
      if (value[UNIT] && value[UNIT].key !== null) this.units.set(value[UNIT].key, value);
      for (const member of Object.values(value)) this.reserve(member, seen);
    }

    /** `saved`, brought up to date with every unit that can be reached from a value. */
    savedWith(value) {
      const saved = new Map(this.saved);
      const unplayed = new Roster(this.system, {});
      const met = new Set();
      this.reserve(value);
      this.encode(value, met);
      for (const unit of met) {
        const { kind, key } = unit[UNIT];
        const start = Roster.isMade(key) ? null : unplayed.unit(key);
        const entry = {};
        for (const { name, changes } of kind.fields) {
          const data = this.encode(unit[name], met);
          if (!start || (changes && !isSameData(data, unplayed.encode(start[name]))))
            entry[name] = data;
        }
        if (Object.keys(entry).length) saved.set(key, entry);
        else saved.delete(key);
      }
      return fromPairs(saved);
    }
  };
})();
