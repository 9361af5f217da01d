// Loads a script with a host that answers everything and does nothing, and then runs its rules.
// probe.py makes the cases, and what should come of them.
const Mock = (() => {
  const nothing = new Proxy(function () {}, {
    get: (_, key) => (key === Symbol.toPrimitive ? () => "" : key === "then" ? undefined : nothing),
    set: () => true,
    apply: () => nothing,
    construct: () => nothing,
  });
  // Behind the global object, it is asked only for the names that JavaScript itself lacks.
  const plain = Object.getPrototypeOf(globalThis);
  const get = (_, name) => plain[name] ?? (typeof name === "string" ? nothing : undefined);
  Object.setPrototypeOf(globalThis, new Proxy(plain, { has: () => true, get }));

  // Many cases end in a refusal, and nobody reads where it was thrown.
  Error.stackTraceLimit = 0;

  let system, runtime, cast, places, Run;

  async function load(script, systems, id, units) {
    // The systems are listed by a closure, since the script may well return before its end.
    const body = `Mock.list = () => ${systems};\n${script}\n`;
    await new (async () => {}).constructor(body)().catch(() => {});
    system = Mock.list().find((it) => it.id === id);
    if (!system) throw new Error(`it has no system ${id}`);
    runtime = system.runtime;
    cast = units.map(([kind]) => (kind ? runtime.emptyUnit(system.kinds[kind]) : system.options));
    places = new Map(cast.map((unit, place) => [unit, place]));
    units.forEach(([, fields], place) => Object.assign(cast[place], decoded(fields)));
    Run = watched(runtime.Run);
  }

  /** Hands out the given faces, and notes each die asked for and each field about to be set. */
  const watched = (Run) =>
    class extends Run {
      constructor(faces) {
        super((count, sides) => {
          const first = this.sides.length;
          for (let die = 0; die < count; die += 1) this.sides.push(sides);
          return this.sides.slice(first).map((_, at) => Math.min(faces[first + at] ?? 1, sides));
        });
        this.sides = [];
        this.overwritten = [];
      }

      set(unit, name, value) {
        const isNew = !this.overwritten.some((it) => it[0] === unit && it[1] === name);
        if (isNew && places.has(unit)) this.overwritten.push([unit, name, unit[name]]);
        super.set(unit, name, value);
      }
    };

  const follow = (from, path) =>
    path.reduce(
      (part, key) =>
        Array.isArray(part) && typeof key === "string"
          ? part.find((it) => it.name === key)
          : part?.[key],
      from,
    );

  function decoded(data) {
    if (typeof data !== "object") return data;
    if (Array.isArray(data)) return data.map(decoded);
    if (data.$unit !== undefined) return cast[data.$unit];
    if (data.$row) {
      const [chart, key] = data.$row;
      return system.charts[chart].rows.find((row) => row[runtime.ROW].key === key);
    }
    for (const name in data) data[name] = decoded(data[name]);
    return data;
  }

  function encoded(value, met) {
    if (typeof value !== "object" || value === null) return value ?? null;
    if (Array.isArray(value)) return value.map((item) => encoded(item, met));
    if (places.has(value)) return { $unit: places.get(value) };
    const { [runtime.ROW]: row, [runtime.UNIT]: unit } = value;
    if (row) return { $row: [row.chart, row.key] };
    if (unit && met.includes(value)) return { $made: met.indexOf(value) };
    const data = unit ? { $kind: unit.kind.name } : {};
    if (unit) met.push(value);
    for (const name of Object.keys(value).sort()) data[name] = encoded(value[name], met);
    return data;
  }

  const isSame = (a, b) =>
    a === b || (typeof a === "object" && runtime.isSameData(encoded(a, []), encoded(b, [])));

  function formulaAnswer(part, names) {
    return encoded(runtime.evaluate(part, names), []);
  }

  /** The names in the record that is expected are paths to the parts of some fields. */
  function factsAnswer(fields, paths) {
    const facts = paths.map((it) => [it, runtime.evaluate(follow(fields, it.split(" ")), {})]);
    return encoded(Object.fromEntries(facts), []);
  }

  function ruleAnswer(run, result) {
    const met = [];
    return [
      encoded(result, met),
      run.said.public,
      run.said.gm,
      run.working.map((line) => [
        line.label,
        line.show,
        line.value,
        line.rolls.map((it) => [it.sides, it.faces, it.show]),
        line.notes.map((it) => [it.text, it.show]),
      ]),
      run.overwritten
        .filter(([unit, name, before]) => !isSame(before, unit[name]))
        .map(([unit, name]) => [places.get(unit), name, encoded(unit[name], met)]),
      run.offers.map((it) => [encoded(it.unit, met), it.damage, it.type]),
      run.sides,
    ];
  }

  function swap(values) {
    return values.map(([unit, name, value]) => {
      const before = unit[name];
      unit[name] = value;
      return [unit, name, before];
    });
  }

  async function answers({ path, kind, facts, cases }) {
    const part = follow(system, path);
    if (part === undefined) throw new Error(`it has no ${path.join(".")}`);
    const found = [];
    for (const [entered, altered, faces] of cases) {
      const usual = swap(altered.map(([place, name, data]) => [cast[place], name, decoded(data)]));
      const run = kind === "rule" && new Run(faces);
      try {
        if (kind === "facts") found.push(factsAnswer(part, facts));
        else if (kind === "formula") found.push(formulaAnswer(part, decoded(entered)));
        else {
          const result = run.call(part, decoded(entered));
          found.push(ruleAnswer(run, result instanceof Promise ? await result : result));
        }
      } catch (error) {
        if (!(error instanceof runtime.Stop)) throw error;
        found.push({ $stop: error.message });
      }
      if (run) swap(run.overwritten);
      swap(usual);
    }
    return found;
  }

  /** The cast comes last, to show whether a rule changed it behind the back of its `Run`. */
  async function probe(subjects) {
    const found = [];
    for (const subject of subjects) found.push(await answers(subject));
    const fieldsOf = (unit) => encoded(Object.fromEntries(Object.entries(unit)), []);
    return [found, cast.map((unit) => [unit[runtime.UNIT]?.kind.name ?? "", fieldsOf(unit)])];
  }

  return serve({ load, probe });
})();
globalThis.Mock = Mock;
