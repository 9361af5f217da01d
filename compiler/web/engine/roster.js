// The units of one system, as play has left them.
//
// A unit's key is its id, with `#2` after it for a second copy. A unit that was made in play has a
// key such as `gang+1`, or `gang+battle-1` if a battle made it. `saved` is JSON data: for each
// key, the state that differs from the unit's start, or for a made unit all of its fields.

import { fromPairs, has, isSameData, isText, mapValues } from "./data.js";
import { admit } from "./inputs.js";
import { evaluate } from "./run.js";
import { emptyUnit, ROW, Stop, UNIT } from "./values.js";

/** @import { Data, Field, Kind, SavedUnits, System, Unit, Value } from "./types.js" */

/** @type {Record<Field["type"], (it: Value, field: Field) => boolean>} */
const IS_ITEM = {
  int: (it) => Number.isInteger(it),
  bool: (it) => typeof it === "boolean",
  text: (it, { choices }) => isText(it) && (!choices || choices.includes(it)),
  row: (it, { of }) => it[ROW] && it[ROW].chart === of,
  unit: (it, { of }) => it[UNIT] && it[UNIT].kind.name === of,
  other: (it) => typeof it === "object",
};

/**
 * Saved state outlives the rules that it was made under, and may no longer suit its field.
 * @param {Field} field
 * @param {Value} value
 */
function suits(field, value) {
  const isItem = IS_ITEM[field.type];
  if (!field.items) return isItem(value, field);
  return Array.isArray(value) && value.every((it) => isItem(it, field));
}

/** @returns {never} */
function lost() {
  throw new Stop("rule", "Something that was saved is no longer in the rules.");
}

/**
 * What `make` gives for an object, which is made only once.
 * @template T
 * @param {WeakMap<object, T>} made
 * @param {object} object
 * @param {() => T} make
 * @returns {T}
 */
function once(made, object, make) {
  if (!made.has(object)) made.set(object, make());
  return /** @type {T} */ (made.get(object));
}

const UNPLAYED = {};
/** @type {WeakMap<System, Map<string, System["units"][number]>>} */
const builtIn = new WeakMap();
/** @type {WeakMap<System, WeakMap<SavedUnits, Roster>>} */
const sharedIn = new WeakMap();

export class Roster {
  /**
   * Its units are its own, and may be changed.
   * @param {System} system
   * @param {SavedUnits} saved
   */
  constructor(system, saved) {
    this.system = system;
    this.saved = new Map(Object.entries(saved));
    this.built = once(builtIn, system, () => new Map(system.units.map((it) => [it.id, it])));
    // By key, the units that have been read, and those that this roster has taken in.
    /** @type {Map<string, Unit | undefined>} */
    this.loaded = new Map();
    /** @type {Map<string, Unit>} */
    this.taken = new Map();
    // Each unit and field whose saved value could not be taken.
    /** @type {[Unit, Field][]} */
    this.unusable = [];
    // What goes before the number in the key of a unit that is taken in.
    this.tag = "";
  }

  /**
   * A roster whose units must not be changed. One press can read the same save dozens of times,
   * so all such rosters of it share the units that any of them has read.
   * @param {System} system
   * @param {SavedUnits} saved
   * @returns {Roster}
   */
  static shared(system, saved) {
    const rosters = once(sharedIn, system, () => new WeakMap());
    const first = once(rosters, saved, () => new Roster(system, saved));
    return Object.assign(Object.create(Roster.prototype), first, { taken: new Map() });
  }

  /** @param {string} id @param {number} copy */
  static keyFor(id, copy) {
    return copy > 1 ? `${id}#${copy}` : id;
  }

  /** @param {string} key */
  static split(key) {
    const [id, copy = 1] = key.split("#");
    return { id, copy: Number(copy) };
  }

  /** The key that a unit has today. @param {System} system @param {string} key */
  static present({ formerIds }, key) {
    const { id, copy } = Roster.split(key);
    return has(formerIds, id) ? Roster.keyFor(formerIds[id], copy) : key;
  }

  /** @param {string} key */
  static isMade(key) {
    return key.includes("+");
  }

  /** Whether it is a battle, or was made by one. @param {string} key */
  static isBattles(key) {
    return /\+battle(-\d+)?$/.test(key);
  }

  /**
   * The id and name of each unit of a kind that a person can pick.
   * @param {string} kind
   * @returns {[id: string, name: string][]}
   */
  listed(kind) {
    /** @type {[string, string][]} */
    const built = this.system.units
      .filter((entry) => entry.kind === kind && !entry.id.includes("/"))
      .map((entry) => [entry.id, entry.fields.name]);
    /** @type {[string, string][]} */
    const made = [...this.saved.keys()]
      .filter((key) => key.startsWith(`${kind}+`) && this.unit(key))
      .map((key) => [key, this.need(key).name]);
    return [...built, ...made];
  }

  /**
   * Why a unit cannot be given a name, if it cannot. Two with one name could not be told apart in a list.
   * @param {Kind} kind
   * @param {string} name
   * @param {string} [key] The unit's, if it has one.
   */
  faultInName(kind, name, key = "") {
    if (!name.trim()) return "It needs a name.";
    const keys = [...this.listed(kind.name).map(([id]) => id), ...this.taken.keys()];
    const others = keys.filter((it) => it !== key).map((it) => this.need(it));
    const isTaken = others.some((it) => it[UNIT].kind === kind && it.name.trim() === name.trim());
    return isTaken ? "Another has this name. Pick that one, or give this one a name of its own." : "";
  }

  /**
   * As `unit`, for a key that a person or a host gave.
   * @param {unknown} key
   */
  need(key) {
    const unit = isText(key) && this.unit(key);
    if (!unit) throw new Stop("input", `${this.system.name} has no unit ${key}.`);
    return unit;
  }

  /**
   * A field's value from plain data: a row by its key, a unit by its key or its given fields.
   * @param {Field} field
   * @param {Data} data
   * @returns {Value}
   */
  entry(field, data) {
    /** @param {Data} it */
    const item = (it) => {
      if (it === null || it === undefined) return NaN;
      if (field.type === "row") return this.system.charts[field.of].row(it);
      if (field.type !== "unit") return this.decode(it);
      return typeof it === "object" ? this.makeUnit(this.system.kinds[field.of], it) : this.need(it);
    };
    const value = field.items && Array.isArray(data) ? data.map(item) : item(data);
    if (suits(field, value)) return value;
    throw new Stop("input", `${field.label} cannot be ${data}.`);
  }

  /** @param {Field[]} fields @param {Record<string, Data>} data */
  entries(fields, data) {
    const entered = fields.filter((field) => has(data, field.name));
    return fromPairs(entered.map((field) => [field.name, this.entry(field, data[field.name])]));
  }

  /** @param {Kind} kind @param {Record<string, Data>} data @returns {Unit} */
  makeUnit(kind, data) {
    const fields = admit(this.system, kind.fields, this.entries(kind.fields, data));
    if (!fields.name.trim()) throw new Stop("input", `${kind.title}: it needs a name.`);
    const unit = Object.assign(emptyUnit(kind), fields);
    this.keyOf(unit);
    return unit;
  }

  /**
   * The unit with a key, or undefined if this build cannot make it.
   * @param {string} key
   */
  unit(key) {
    return this.taken.get(key) || this.load(key);
  }

  /** @param {string} key */
  load(key) {
    if (!this.loaded.has(key)) {
      if (Roster.isMade(key)) this.loadMade(key);
      else this.loadBuilt(key);
    }
    return this.loaded.get(key);
  }

  /** @param {string} key */
  loadBuilt(key) {
    const { id, copy } = Roster.split(key);
    const entry = this.built.get(id);
    if (!entry || !Number.isInteger(copy) || Roster.keyFor(id, copy) !== key) return;
    const unit = emptyUnit(this.system.kinds[entry.kind], key);
    this.loaded.set(key, unit);
    this.reset(unit);
    const saved = this.saved.get(key);
    if (!saved) return;
    for (const field of unit[UNIT].kind.fields)
      if (field.changes || field.name === "name") this.restore(unit, field, saved);
  }

  /** @param {string} key */
  loadMade(key) {
    const [kind] = key.split("+");
    const saved = this.saved.get(key);
    if (!has(this.system.kinds, kind) || !saved) return;
    const unit = emptyUnit(this.system.kinds[kind], key);
    this.loaded.set(key, unit);
    for (const field of unit[UNIT].kind.fields) {
      if (this.restore(unit, field, saved)) continue;
      if (!has(field, "default")) {
        this.loaded.set(key, undefined);
        return;
      }
      unit[field.name] = evaluate(field.default, unit);
      // A field that the rules have gained since the save was made may start with a new unit.
      for (const it of this.reach(unit[field.name])) this.loaded.set(this.keyOf(it), it);
    }
  }

  /**
   * Gives a field its saved value, and says whether there was one that it could take.
   * @param {Unit} unit
   * @param {Field} field
   * @param {Record<string, Data>} saved
   */
  restore(unit, field, saved) {
    if (!has(saved, field.name)) return false;
    try {
      const value = this.decode(saved[field.name]);
      if (suits(field, value)) {
        unit[field.name] = value;
        return true;
      }
    } catch (error) {
      if (!(error instanceof Stop)) throw error;
    }
    this.unusable.push([unit, field]);
    return false;
  }

  /**
   * Puts a unit back as it was before any play.
   * @param {Unit} unit
   */
  reset(unit) {
    const { kind, key } = unit[UNIT];
    if (Roster.isMade(key)) {
      for (const field of kind.fields) {
        if (field.role === "state") unit[field.name] = evaluate(field.default, unit);
        else if (field.startKeptIn) unit[field.name] = unit[field.startKeptIn];
      }
      return;
    }
    const { id, copy } = Roster.split(key);
    const { fields } = this.built.get(id) || lost();
    for (const { name } of kind.fields) unit[name] = this.decode(fields[name], copy);
    if (copy > 1) unit.name += ` (${copy})`;
  }

  /**
   * A unit's key. One that has none yet is taken in under the first that is free.
   * @param {Unit} unit
   */
  keyOf(unit) {
    const about = unit[UNIT];
    for (let number = 1; !about.key; number += 1) {
      const key = `${about.kind.name}+${this.tag}${number}`;
      if (this.saved.has(key) || this.unit(key)) continue;
      about.key = key;
      this.taken.set(key, unit);
    }
    return about.key;
  }

  /**
   * The units inside a second copy are second copies too.
   * @param {Data} data
   * @param {number} [copy]
   * @returns {Value}
   */
  decode(data, copy = 1) {
    if (typeof data !== "object") return data;
    if (data === null) return lost();
    if (Array.isArray(data)) return data.map((it) => this.decode(it, copy));
    if (data.$unit) return this.load(Roster.keyFor(data.$unit, copy)) || lost();
    if (!data.$row) return mapValues(data, (it) => this.decode(it, copy));
    const [chart, key] = data.$row;
    return has(this.system.charts, chart) ? this.system.charts[chart].row(key) : lost();
  }

  /**
   * A value as JSON data.
   * @param {Value} value
   * @returns {Data}
   */
  encode(value) {
    if (typeof value !== "object") return value;
    if (Array.isArray(value)) return value.map((it) => this.encode(it));
    if (value[ROW]) return { $row: [value[ROW].chart, value[ROW].key] };
    return value[UNIT] ? { $unit: this.keyOf(value) } : mapValues(value, (it) => this.encode(it));
  }

  /**
   * Every unit that can be reached from a value, the nearest first.
   * @param {Value} value
   * @returns {Unit[]}
   */
  reach(value) {
    const met = new Set();
    /** @param {Value} it */
    function meet(it) {
      if (typeof it !== "object" || it[ROW]) return;
      if (it[UNIT]) met.add(it);
      else Object.values(it).forEach(meet);
    }
    meet(value);
    for (const unit of met) Object.values(unit).forEach(meet);
    return [...met];
  }

  /**
   * `saved`, brought up to date with every unit that can be reached from a value.
   * @param {Value} value
   * @returns {SavedUnits}
   */
  savedWith(value) {
    const saved = new Map(this.saved);
    const unplayed = Roster.shared(this.system, UNPLAYED);
    const units = this.reach(value);
    // Some keys are from another roster, and a new unit must not be given one of those.
    for (const unit of units) if (unit[UNIT].key) this.taken.set(unit[UNIT].key, unit);
    for (const unit of units) this.keyOf(unit);
    for (const unit of units) {
      const { kind, key } = unit[UNIT];
      const start = Roster.isMade(key) ? null : unplayed.unit(key);
      /** @type {Record<string, Data>} */
      const entry = {};
      for (const { name, changes } of kind.fields) {
        if (start && (!(changes || name === "name") || unit[name] === start[name])) continue;
        const data = this.encode(unit[name]);
        if (!start || !isSameData(data, unplayed.encode(start[name]))) entry[name] = data;
      }
      if (Object.keys(entry).length) saved.set(key, entry);
      else saved.delete(key);
    }
    return fromPairs(saved);
  }
}
