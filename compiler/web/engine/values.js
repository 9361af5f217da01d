// Values are numbers, booleans, strings, arrays (lists and pools) and plain objects (records, rows
// and units). A row or a unit keeps what the runtime knows of it under a symbol, which no name of
// an author's can collide with.

export const LIMITS = { number: 1e12, text: 20000, list: 10000, sides: 10000, dice: 10000, turns: 200000 };
export const ROW = Symbol("row");
export const UNIT = Symbol("unit");

/** Why an action has no result, in words for the GM. `kind` is refused, rule or input. */
export class Stop extends Error {
  constructor(kind, message) {
    super(message);
    this.kind = kind;
  }
}

export const withCommas = (number) => String(number).replace(/\B(?=(\d{3})+$)/g, ",");

export function fail(message) {
  throw new Stop("rule", message);
}

export function limit(size, most, subject, unit = "") {
  if (size > most) fail(`${subject} passed the limit of ${withCommas(most)}${unit}.`);
}

export function chart(name, title, entries) {
  const rows = entries.map(({ key, label, low = -Infinity, high = Infinity, cells }) =>
    Object.assign({ [ROW]: { chart: name, key, label, low, high } }, cells),
  );
  const answersTo =
    (key) =>
    ({ [ROW]: row }) =>
      typeof key === "number" ? row.low <= key && key <= row.high : row.key === key;
  return { title, rows, row: (key) => rows.find(answersTo(key)) || fail(`${title} has no row for ${key}.`) };
}

/** A unit with no fields yet. One that a rule makes has no key until a roster takes it in. */
export const emptyUnit = (kind, key = null) => ({ [UNIT]: { kind, key } });

export function inWords(value) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value !== "object") return String(value);
  if (Array.isArray(value)) return value.length ? value.map(inWords).join(", ") : "none";
  return value[ROW] ? value[ROW].label : value.name;
}

/** A deep copy. Units that refer to each other do so in the copy too. */
export function deepCopy(value, copies = new Map()) {
  if (typeof value !== "object" || value[ROW]) return value;
  if (Array.isArray(value)) return value.map((item) => deepCopy(item, copies));
  if (!copies.has(value)) {
    const twin = value[UNIT] ? emptyUnit(value[UNIT].kind, value[UNIT].key) : {};
    copies.set(value, twin);
    for (const [name, member] of Object.entries(value)) twin[name] = deepCopy(member, copies);
  }
  return copies.get(value);
}
