// Loads a script with a host that answers everything and does nothing, and then runs its rules.
// verify/probes makes the cases, and what should come of them.

import { AsyncFunction, serve } from "./jobs.js";
import { systemIn } from "./system-data.js";

/** @import { Data, Field, Rule, System, Unit, Value, Values } from "../engine/types.js" */
/** @import { Unchecked } from "./types.js" */

/** @typedef {{ unit: Values, name: string, value: Value }} HeldField A value that takes turns with a unit's own. */
/** @typedef {[entered: Data, altered: [unit: number, field: string, Data][], faces: number[]]} ProbeCase */

/** @type {object} */
const nothing = new Proxy(function anything() {}, {
  get: (_, key) => (key === Symbol.toPrimitive ? () => "" : key === "then" ? undefined : nothing),
  set: () => true,
  apply: () => nothing,
  construct: () => nothing,
});
// Behind the global object, it is asked only for the names that JavaScript itself lacks.
const plain = Object.getPrototypeOf(globalThis);
/** @param {object} _ @param {string | symbol} name */
const get = (_, name) => plain[name] ?? (typeof name === "string" ? nothing : undefined);
Object.setPrototypeOf(globalThis, new Proxy(plain, { has: () => true, get }));

// Many cases end in a refusal, and nobody reads where it was thrown.
Reflect.set(Error, "stackTraceLimit", 0);

/** @type {System[]} */
let systems;
/** @type {System} */
let system;
/** @type {System["runtime"]} */
let runtime;
/** @type {Value[]} */
let units;
/** What is given in place of running each rule, where that is not null. @type {Values} */
let results;
/** @type {Map<Values, number>} */
let places;
/** @type {ReturnType<typeof watched>} */
let WatchedRun;

/** @param {string} script @param {string} expression */
async function load(script, expression) {
  // The systems are listed by a closure, since the script may well return before its end.
  const listing = { list: () => [] };
  const body = `listing.list = () => ${expression};\n${script}\n`;
  await new AsyncFunction("listing", body)(listing).catch(() => {});
  systems = listing.list();
}

/** @param {string} id @param {[kind: string, fields: Data][]} savedUnits */
function setUp(id, savedUnits) {
  system = systemIn(systems, id);
  results = Object.create(null);
  runtime = system.runtime;
  units = [system.options, results, ...savedUnits.slice(2).map(([kind]) => runtime.emptyUnit(system.kinds[kind]))];
  places = new Map(units.map((unit, place) => [unit, place]));
  for (const [place, [, fields]] of savedUnits.entries()) Object.assign(units[place], decoded(fields));
  WatchedRun = watched(runtime.Run);
}

/** As in verify/search/tracer.py. @param {Value[]} values @returns {number} */
const checksum = (values) =>
  values.reduce((sum, it) => (typeof it === "number" || it === true ? sum + (Math.abs(Number(it)) % 1009) : sum), 0);

/**
 * Hands out the given faces, and notes each die asked for and each field about to be set.
 * @param {System["runtime"]["Run"]} Run
 */
const watched = (Run) =>
  class extends Run {
    /** @param {number[]} faces @param {boolean} isUnderWay False if its first call is the rule itself. */
    constructor(faces, isUnderWay) {
      super((count, sides) => {
        const rolled = [];
        while (rolled.length < count) {
          rolled.push(Math.min(faces[this.sides.length] ?? 1, sides));
          this.sides.push(sides);
        }
        return rolled;
      });
      /** @type {number[]} */
      this.sides = [];
      /** @type {HeldField[]} */
      this.overwritten = [];
      this.isUnderWay = isUnderWay;
      this.checksum = 0;
    }

    /** @param {Rule} rule @param {Values} inputs */
    call(rule, inputs) {
      if (this.isUnderWay) this.checksum += checksum(Object.values(inputs));
      this.isUnderWay = true;
      return results[rule.name] ?? super.call(rule, inputs);
    }

    /** @param {Parameters<InstanceType<typeof Run>["each"]>} parts */
    each(...parts) {
      return this.counted(super.each(...parts));
    }

    /** @param {Parameters<InstanceType<typeof Run>["each"]>} parts */
    async eachInTurn(...parts) {
      return this.counted(await super.eachInTurn(...parts));
    }

    /** @param {Value[]} items */
    counted(items) {
      this.checksum += items.length + checksum(items);
      return items;
    }

    /** @param {Unit} unit @param {string} name @param {Value} value */
    set(unit, name, value) {
      const isNew = !this.overwritten.some((it) => it.name === name && it.unit === unit);
      if (isNew && places.has(unit)) this.overwritten.push({ unit, name, value: unit[name] });
      super.set(unit, name, value);
    }
  };

/** @param {Unchecked} from @param {(string | number)[]} path */
const follow = (from, path) =>
  path.reduce(
    (part, key) => (Array.isArray(part) && typeof key === "string" ? part.find((it) => it.name === key) : part?.[key]),
    from,
  );

/** @param {Data} data @returns {Value} */
function decoded(data) {
  if (typeof data !== "object" || data === null) return data;
  if (Array.isArray(data)) return data.map(decoded);
  if (data.$unit !== undefined) return units[data.$unit];
  if (data.$row) {
    const [chart, key] = data.$row;
    return system.charts[chart].rows.find((/** @type {Value} */ row) => row[runtime.ROW].key === key);
  }
  for (const name in data) data[name] = decoded(data[name]);
  return data;
}

/** @param {Value} value @param {Unit[]} met @returns {Data} */
function encoded(value, met) {
  if (typeof value !== "object" || value === null) return value ?? null;
  if (Array.isArray(value)) return value.map((item) => encoded(item, met));
  if (places.has(value)) return { $unit: places.get(value) };
  const { [runtime.ROW]: row, [runtime.UNIT]: unit } = value;
  if (row) return { $row: [row.chart, row.key] };
  if (unit && met.includes(value)) return { $made: met.indexOf(value) };
  /** @type {Record<string, Data>} */
  const data = unit ? { $kind: unit.kind.name } : {};
  if (unit) met.push(value);
  for (const name of Object.keys(value)) data[name] = encoded(value[name], met);
  return data;
}

/** @param {Value} a @param {Value} b @returns {boolean} */
function isSame(a, b) {
  if (a === b || typeof a !== "object") return a === b;
  if (Array.isArray(a)) return a.length === b.length && a.every((it, at) => isSame(it, b[at]));
  const isRecord = !a[runtime.ROW] && !a[runtime.UNIT];
  return isRecord && Object.keys(a).every((name) => isSame(a[name], b[name]));
}

/**
 * The names in the record that is expected are paths to the parts of some fields.
 * @param {Field[]} fields
 * @param {string[]} paths
 */
function factsAnswer(fields, paths) {
  const facts = paths.map((it) => [it, runtime.evaluate(follow(fields, it.split(" ")), {})]);
  return encoded(Object.fromEntries(facts), []);
}

/**
 * In the order of `ANSWER`. Lines have the same headings in every case, so one gives them.
 * @param {InstanceType<typeof WatchedRun>} run
 * @param {Value} result
 * @param {boolean} withHeadings
 */
function ruleAnswer(run, result, withHeadings) {
  const { breakdown, said } = run;
  /** @type {Unit[]} */
  const met = [];
  const gives = encoded(result, met);
  const dice = [];
  const notes = [];
  for (const [at, line] of breakdown.entries()) {
    for (const it of line.rolls) dice.push([at, it.sides, it.faces, it.show]);
    for (const it of line.notes) notes.push([at, it.text, it.show]);
  }
  const changes = run.overwritten
    .filter(({ unit, name, value }) => !isSame(value, unit[name]))
    .map(({ unit, name }) => [places.get(unit), name, encoded(unit[name], met)]);
  const offers = run.offers.map((it) => [encoded(it.unit, met), it.damage, it.type]);
  const headings = withHeadings ? breakdown.map((line) => [line.label, line.show]) : [];
  const values = breakdown.map((line) => line.value);
  return [headings, dice, values, notes, gives, said.public, said.gm, changes, offers, run.sides];
}

/** @param {HeldField} held */
function swap(held) {
  const { unit, name, value } = held;
  held.value = unit[name];
  unit[name] = value;
}

/** @param {(string | number)[]} path @param {{ kind: string, facts: string[], cases: ProbeCase[] }} job */
async function answers(path, { kind, facts, cases }) {
  const part = follow(system, path);
  if (part === undefined) throw new Error(`it has no ${path.join(".")}`);
  const found = [];
  let endings = 0;
  for (const { 0: entered, 1: altered, 2: faces } of cases) {
    const held = altered.map((it) => ({ unit: units[it[0]], name: it[1], value: decoded(it[2]) }));
    held.forEach(swap);
    const run = new WatchedRun(faces, kind === "formula");
    let answer;
    try {
      if (kind === "facts") answer = factsAnswer(part, facts);
      else if (kind === "calls") answer = encoded(part(...decoded(entered)), []);
      else if (kind === "formula") answer = encoded(run.part(part, decoded(entered)), []);
      else {
        // Every object has a `constructor`, which would stand in for an input of that name.
        if (!runtime.has(entered, "constructor")) entered.constructor = undefined;
        const result = run.call(part, decoded(entered));
        answer = ruleAnswer(run, result instanceof Promise ? await result : result, endings === 0);
        endings += 1;
      }
    } catch (error) {
      if (!(error instanceof runtime.Stop)) throw error;
      answer = { $stop: error.message };
    }
    found.push(kind === "rule" || kind === "formula" ? [answer, run.turnsTaken, run.checksum] : answer);
    run.overwritten.forEach(swap);
    held.forEach(swap);
  }
  return found;
}

/**
 * The units come last, to show whether a rule changed one behind the back of its `Run`.
 * @param {string} id
 * @param {[kind: string, fields: Data][]} savedUnits
 * @param {(string | number)[][]} paths
 * @param {Parameters<typeof answers>[1][]} jobs
 */
async function probe(id, savedUnits, paths, jobs) {
  setUp(id, savedUnits);
  const found = [];
  for (const [at, path] of paths.entries()) found.push(await answers(path, jobs[at]));
  /** @param {Values} unit */
  const fieldsOf = (unit) => encoded(Object.fromEntries(Object.entries(unit)), []);
  return [found, units.map((unit) => [unit[runtime.UNIT]?.kind.name ?? "", fieldsOf(unit)])];
}

export const Mock = serve({ load, probe });
