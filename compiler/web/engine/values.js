// Values are numbers, booleans, strings, arrays (lists and pools) and plain objects (records, rows
// and units). A row or a unit keeps what the runtime knows of it under a symbol, which no name of
// an author's can collide with.

/** @import { Chart, Kind, Row, Unit, Value, Values } from "./types.js" */

export const LIMITS = {
  number: 1e12,
  text: 20000,
  list: 10000,
  sides: 10000,
  dice: 10000,
  explosions: 20,
  turns: 200000,
};
export const ROW = Symbol("row");
export const UNIT = Symbol("unit");

/** Why an action has no result, in words for the GM. */
export class Stop extends Error {
  /** @param {"refused" | "rule" | "input" | "save" | "newer" | "cancelled"} kind @param {string} message */
  constructor(kind, message) {
    super(message);
    this.kind = kind;
  }

  /** @param {string} message @returns {never} */
  static refuse(message) {
    throw new Stop("refused", message);
  }
}

/** @param {number | undefined} number */
export const withCommas = (number) => String(number).replace(/\B(?=(\d{3})+$)/g, ",");

/** @param {string} message @returns {never} */
export function fail(message) {
  throw new Stop("rule", message);
}

/** @param {number} size @param {number} most @param {string} subject @param {string} [unit] */
export function limit(size, most, subject, unit = "") {
  if (size > most) fail(`${subject} passed the limit of ${withCommas(most)}${unit}.`);
}

/**
 * @param {string} name
 * @param {string} title
 * @param {{ key: string | number, label: string, low?: number, high?: number, cells: Values }[]} entries
 * @returns {Chart}
 */
export function chart(name, title, entries) {
  const rows = entries.map(({ key, label, low = -Infinity, high = Infinity, cells }) =>
    Object.assign({ [ROW]: { chart: name, key, label, low, high } }, cells),
  );
  /** @param {Row} candidate @param {string | number} key */
  const answersTo = ({ [ROW]: row }, key) =>
    typeof key === "number" ? row.low <= key && key <= row.high : row.key === key;
  return {
    title,
    rows,
    row: (key) => rows.find((row) => answersTo(row, key)) || fail(`${title} has no row for ${key}.`),
  };
}

/**
 * A unit with no fields yet.
 * @param {Kind} kind
 * @param {string} [key]
 * @returns {Unit}
 */
export const emptyUnit = (kind, key = "") => ({ [UNIT]: { kind, key } });

/** @param {Value} value @returns {string} */
export function inWords(value) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value !== "object") return String(value);
  if (Array.isArray(value)) return value.length ? value.map(inWords).join(", ") : "none";
  return value[ROW] ? value[ROW].label : value.name;
}

/**
 * A deep copy. Units that refer to each other do so in the copy too.
 * @param {Value} value
 * @param {Map<Value, Value>} [copies]
 * @returns {Value}
 */
export function deepCopy(value, copies = new Map()) {
  if (typeof value !== "object" || value[ROW]) return value;
  if (Array.isArray(value)) return value.map((item) => deepCopy(item, copies));
  if (!copies.has(value)) {
    /** @type {Values} */
    const twin = value[UNIT] ? emptyUnit(value[UNIT].kind, value[UNIT].key) : {};
    copies.set(value, twin);
    for (const [name, member] of Object.entries(value)) twin[name] = deepCopy(member, copies);
  }
  return copies.get(value);
}
