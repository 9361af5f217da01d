// Loads a script with a host that answers everything and does nothing, and then runs its rules.
// probe.py makes the probes, and what should come of them.
const Mock = (() => {
  const nothing = new Proxy(function () {}, {
    get: (_, key) => (key === Symbol.toPrimitive ? () => "" : key === "then" ? undefined : nothing),
    set: () => true,
    apply: () => nothing,
    construct: () => nothing,
  });
  const host = new Proxy(
    {},
    { has: (_, name) => !(name in globalThis), get: (_, name) => typeof name === "string" && nothing },
  );

  let system;

  async function load(script, systems, id) {
    // The systems are listed by a closure, since the script may well return before its end.
    const body = `with (host) { Mock.list = () => ${systems};\n${script}\n}`;
    await new (async () => {}).constructor("host", body)(host).catch(() => {});
    system = Mock.list().find((it) => it.id === id);
    if (!system) throw new Error(`it has no system ${id}`);
  }

  const follow = (from, path) =>
    path.reduce(
      (part, key) =>
        Array.isArray(part) && typeof key === "string"
          ? part.find((it) => it.name === key)
          : part?.[key],
      from,
    );

  function decoded(data, met) {
    if (typeof data !== "object") return data;
    if (Array.isArray(data)) return data.map((item) => decoded(item, met));
    if (data.$row) return system.charts[data.$row[0]].rows.find((it) => keyOf(it) === data.$row[1]);
    if ("$unit" in data) return met[data.$unit];
    const value = data.$kind ? system.runtime.emptyUnit(system.kinds[data.$kind]) : {};
    if (data.$kind) met.push(value);
    for (const name in data) if (name !== "$kind") value[name] = decoded(data[name], met);
    return value;
  }

  const keyOf = (row) => row[system.runtime.ROW].key;

  function encoded(value, met) {
    if (typeof value !== "object" || value === null) return value ?? null;
    if (Array.isArray(value)) return value.map((item) => encoded(item, met));
    const { ROW, UNIT } = system.runtime;
    if (value[ROW]) return { $row: [value[ROW].chart, value[ROW].key] };
    if (value[UNIT] && met.includes(value)) return { $unit: met.indexOf(value) };
    const data = value[UNIT] ? { $kind: value[UNIT].kind.name } : {};
    if (value[UNIT]) met.push(value);
    for (const name of Object.keys(value).sort()) data[name] = encoded(value[name], met);
    return data;
  }

  function stopped(error) {
    if (error instanceof system.runtime.Stop) return { stop: error.message };
    throw error;
  }

  function formulas({ root, names, paths }) {
    const met = [];
    const [known, from, values] = [decoded(names, met), follow(system, root), {}];
    for (const name in paths) {
      try {
        values[name] = encoded(system.runtime.evaluate(follow(from, paths[name]), known), [...met]);
      } catch (error) {
        values[name] = stopped(error);
      }
    }
    return values;
  }

  /** Hands out the faces of `dice`, and notes in `rolled` each die that is asked for. */
  const rollerOf = (dice, rolled = []) => (count, sides) =>
    Array.from({ length: count }, () => {
      const face = Math.min(dice[rolled.length]?.[1] ?? 1, sides);
      rolled.push([sides, face]);
      return face;
    });

  async function helper({ helper: name, names, dice }) {
    const rolled = [];
    const run = new system.runtime.Run(rollerOf(dice, rolled));
    const result = await run.call(system.rules[name], decoded(names, []));
    return { result: encoded(result, []), says: run.said.public, dice: rolled };
  }

  async function action({ root, names, dice }) {
    const { inputs, said, working, offers } = await system.runtime.resolve(
      system,
      follow(system, root),
      decoded(names, []),
      rollerOf(dice),
    );
    const met = [];
    return {
      step: working.map(({ label, show, rolls, value, notes }) => ({
        label,
        "shown to": show,
        dice: rolls.map((it) => [it.sides, it.faces, it.show]),
        value,
        notes: notes.map((it) => [it.text, it.show]),
      })),
      says: said.public,
      whispers: said.gm,
      afterwards: encoded(inputs, met),
      offers: offers.map((it) => [encoded(it.unit, met), it.damage, it.type]),
    };
  }

  async function probe(jobs) {
    const results = [];
    for (const job of jobs) {
      const run = job.helper ? helper : action;
      results.push(job.dice ? await run(job).catch(stopped) : formulas(job));
    }
    return results;
  }

  let result;

  function start(job, parameters) {
    result = { error: "it waits for something that never happens" };
    ({ load, probe })[job](...JSON.parse(parameters)).then(
      (value = null) => (result = { value }),
      (error) => (result = { error: String(error) }),
    );
  }

  return { start, collect: () => JSON.stringify(result) };
})();
globalThis.Mock = Mock;
