// Loads a script with a host that answers everything and does nothing, and then runs its rules.
// probe.py makes the cases, and what should come of them.

import { AsyncFunction, serve } from "./jobs.js";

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

let systems, system, runtime, units, places, Run;

async function load(script, expression) {
  // The systems are listed by a closure, since the script may well return before its end.
  const listing = { list: () => [] };
  const body = `listing.list = () => ${expression};\n${script}\n`;
  await new AsyncFunction("listing", body)(listing).catch(() => {});
  systems = listing.list();
}

function setUp(id, savedUnits) {
  system = systems.find((it) => it.id === id);
  if (!system) throw new Error(`it has no system ${id}`);
  runtime = system.runtime;
  units = savedUnits.map(([kind]) => (kind ? runtime.emptyUnit(system.kinds[kind]) : system.options));
  places = new Map(units.map((unit, place) => [unit, place]));
  savedUnits.forEach(([, fields], place) => Object.assign(units[place], decoded(fields)));
  Run = watched(runtime.Run);
}

/** Hands out the given faces, and notes each die asked for and each field about to be set. */
const watched = (Run) =>
  class extends Run {
    constructor(faces) {
      super((count, sides) => {
        const rolled = [];
        while (rolled.length < count) {
          rolled.push(Math.min(faces[this.sides.length] ?? 1, sides));
          this.sides.push(sides);
        }
        return rolled;
      });
      this.sides = [];
      this.overwritten = [];
    }

    set(unit, name, value) {
      const isNew = !this.overwritten.some((it) => it.name === name && it.unit === unit);
      if (isNew && places.has(unit)) this.overwritten.push({ unit, name, value: unit[name] });
      super.set(unit, name, value);
    }
  };

const follow = (from, path) =>
  path.reduce(
    (part, key) => (Array.isArray(part) && typeof key === "string" ? part.find((it) => it.name === key) : part?.[key]),
    from,
  );

function decoded(data) {
  if (typeof data !== "object") return data;
  if (Array.isArray(data)) return data.map(decoded);
  if (data.$unit !== undefined) return units[data.$unit];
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
  for (const name of Object.keys(value)) data[name] = encoded(value[name], met);
  return data;
}

function isSame(a, b) {
  if (a === b || typeof a !== "object") return a === b;
  if (Array.isArray(a)) return a.length === b.length && a.every((it, at) => isSame(it, b[at]));
  const isRecord = !a[runtime.ROW] && !a[runtime.UNIT];
  return isRecord && Object.keys(a).every((name) => isSame(a[name], b[name]));
}

function formulaAnswer(part, names) {
  return encoded(runtime.evaluate(part, names), []);
}

/** The names in the record that is expected are paths to the parts of some fields. */
function factsAnswer(fields, paths) {
  const facts = paths.map((it) => [it, runtime.evaluate(follow(fields, it.split(" ")), {})]);
  return encoded(Object.fromEntries(facts), []);
}

/** In the order of `ANSWER`. Lines have the same headings in every case, so one gives them. */
function ruleAnswer(run, result, withHeadings) {
  const { working, said } = run;
  const met = [];
  const gives = encoded(result, met);
  const dice = [];
  const notes = [];
  working.forEach((line, at) => {
    for (const it of line.rolls) dice.push([at, it.sides, it.faces, it.show]);
    for (const it of line.notes) notes.push([at, it.text, it.show]);
  });
  const changes = run.overwritten
    .filter(({ unit, name, value }) => !isSame(value, unit[name]))
    .map(({ unit, name }) => [places.get(unit), name, encoded(unit[name], met)]);
  const offers = run.offers.map((it) => [encoded(it.unit, met), it.damage, it.type]);
  const headings = withHeadings ? working.map((line) => [line.label, line.show]) : [];
  const values = working.map((line) => line.value);
  return [headings, dice, values, notes, gives, said.public, said.gm, changes, offers, run.sides];
}

function swap(held) {
  const { unit, name, value } = held;
  held.value = unit[name];
  unit[name] = value;
}

async function answers(path, { kind, facts, cases }) {
  const part = follow(system, path);
  if (part === undefined) throw new Error(`it has no ${path.join(".")}`);
  const found = [];
  let results = 0;
  for (const { 0: entered, 1: altered, 2: faces } of cases) {
    const held = altered.map((it) => ({ unit: units[it[0]], name: it[1], value: decoded(it[2]) }));
    held.forEach(swap);
    const run = kind === "rule" && new Run(faces);
    try {
      if (kind === "facts") found.push(factsAnswer(part, facts));
      else if (kind === "calls") found.push(encoded(part(...decoded(entered)), []));
      else if (kind === "formula") found.push(formulaAnswer(part, decoded(entered)));
      else {
        // Every object has a `constructor`, which would stand in for an input of that name.
        if (!runtime.has(entered, "constructor")) entered.constructor = undefined;
        const result = run.call(part, decoded(entered));
        const settled = result instanceof Promise ? await result : result;
        found.push(ruleAnswer(run, settled, results === 0));
        results += 1;
      }
    } catch (error) {
      if (!(error instanceof runtime.Stop)) throw error;
      found.push({ $stop: error.message });
    }
    if (run) run.overwritten.forEach(swap);
    held.forEach(swap);
  }
  return found;
}

/** The units come last, to show whether a rule changed one behind the back of its `Run`. */
async function probe(id, savedUnits, paths, jobs) {
  setUp(id, savedUnits);
  const found = [];
  for (const [at, path] of paths.entries()) found.push(await answers(path, jobs[at]));
  const fieldsOf = (unit) => encoded(Object.fromEntries(Object.entries(unit)), []);
  return [found, units.map((unit) => [unit[runtime.UNIT]?.kind.name ?? "", fieldsOf(unit)])];
}

export const Mock = serve({ load, probe });
