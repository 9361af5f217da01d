// The stored form of one system's play, which every host shares. docs/maintainers/formats.md describes it.
// Saves are never changed in place: each function gives a new one.

import { fromPairs, has, isObject, isSameData, isText } from "./data.js";
import { Stop } from "./values.js";

/** @import { Card, Data, Save, SavedEntry, SavedUnits } from "./types.js" */

/** @typedef {(it: Data) => boolean} Test */

const FORMAT = 1;
const MOST_ENTRIES = 50;
const MOST_LOG_LETTERS = 200000;
const DEEPEST_VALUE = 20;

/** @type {Test} */
const isTruth = (it) => typeof it === "boolean";
const isWhole = Number.isSafeInteger;
/** @type {(test: Test) => Test} */
const orNull = (test) => (it) => it === null || test(it);
/** @type {(test: Test) => Test} */
const listOf = (test) => (it) => Array.isArray(it) && it.every((item) => test(item));
/** @type {(test: Test) => Test} */
const mapOf = (test) => (it) =>
  isObject(it) && !has(it, "__proto__") && Object.values(it).every((member) => test(member));
/** @type {(tests: Record<string, Test>) => Test} */
const shape = (tests) => (it) => isObject(it) && Object.entries(tests).every(([name, test]) => test(it[name]));

/** @param {Data} it @param {number} [depth] @returns {boolean} */
function isValue(it, depth = 0) {
  if (isText(it) || isTruth(it) || isWhole(it)) return true;
  /** @type {Test} */
  const isInner = (inner) => depth < DEEPEST_VALUE && isValue(inner, depth + 1);
  if (!isObject(it)) return listOf(isInner)(it);
  if (has(it, "$unit")) return isText(it.$unit);
  if (has(it, "$row")) return listOf((part) => isText(part) || isWhole(part))(it.$row);
  return mapOf(isInner)(it);
}

const texts = listOf(isText);
const line = { label: isText, main: isTruth, value: orNull(isText), dice: texts, notes: texts };
const isCard = shape({ title: isText, inputs: texts, says: isText, lines: listOf(shape(line)) });
const isEntry = shape({
  id: isWhole,
  public: orNull(isCard),
  gm: orNull(isCard),
  offers: listOf(shape({ unit: isText, name: isText, damage: isWhole, type: isText })),
  applies: orNull(isText),
  undo: shape({ battle: orNull(isText), units: mapOf(mapOf(orNull(isValue))) }),
});
const isLog = listOf((it) => isEntry(it) && Boolean(it.public || it.gm));
const isSave = shape({
  format: (it) => it === FORMAT,
  system: isText,
  battle: orNull(isText),
  units: mapOf(mapOf(isValue)),
  recent: texts,
  picked: (it) => it === undefined || mapOf(mapOf(isText))(it),
  beyond: (it) => it === undefined || texts(it),
  count: isWhole,
  log: isLog,
  undone: (it) => it === undefined || isLog(it),
});

/** @param {string} system @returns {Save} */
export function blankSave(system) {
  return { format: FORMAT, system, battle: null, units: {}, recent: [], count: 0, log: [] };
}

/**
 * A save from JSON text or data, which it does not share with its caller.
 * @param {string | Save} source
 * @returns {Save}
 */
export function readSave(source) {
  let data = null;
  try {
    data = JSON.parse(isText(source) ? source : JSON.stringify(source));
  } catch (_) {
    // It is reported below, as any other damage is.
  }
  if (isObject(data) && data.format > FORMAT) {
    throw new Stop("save", "This was saved by a newer warcodex. Update it, and build again.");
  }
  if (!isSave(data)) throw new Stop("save", "This save is damaged, or is not from warcodex.");
  return data;
}

/**
 * A save with its units' keys changed, wherever they stand. If two become one, the changed one is kept.
 * @param {Save} save
 * @param {(key: string) => string} renamed
 * @returns {Save}
 */
export function withKeys(save, renamed) {
  return JSON.parse(JSON.stringify(save), (name, it) => {
    if (isText(it)) return renamed(it);
    if (name !== "units" || !isObject(it)) return it;
    const keys = Object.keys(it);
    const ordered = [...keys.filter((key) => renamed(key) === key), ...keys.filter((key) => renamed(key) !== key)];
    return fromPairs(ordered.map((key) => [renamed(key), it[key]]));
  });
}

/**
 * Every entry has one of its two cards at least.
 * @param {{ public: Card | null, gm: Card | null }} entry
 */
export const mainCard = (entry) => /** @type {Card} */ (entry.public || entry.gm);

/** @param {object} a @param {object} b */
const keysOf = (a, b) => [...new Set([...Object.keys(a), ...Object.keys(b)])];
/** @param {Record<string, Data>} object @param {string} key @param {Data} [otherwise] */
const at = (object, key, otherwise) => (has(object, key) ? object[key] : otherwise);

/**
 * For each field that differs, what it was. Null stands for a field that was not saved.
 * @param {SavedUnits} before
 * @param {SavedUnits} after
 */
function difference(before, after) {
  /** @type {[string, Record<string, Data>][]} */
  const changes = keysOf(before, after).map((key) => {
    const [was, is] = [at(before, key, {}), at(after, key, {})];
    const changed = keysOf(was, is).filter((name) => !isSameData(at(was, name), at(is, name)));
    return [key, fromPairs(changed.map((name) => [name, at(was, name, null)]))];
  });
  return withoutEmpty(changes);
}

/** @param {[string, Record<string, Data>][]} pairs */
const withoutEmpty = (pairs) => fromPairs(pairs.filter(([, it]) => Object.keys(it).length));

/**
 * `changes` may hold new `units`, `battle` and `recent`. The entry can take them back.
 * @param {Save} save
 * @param {Partial<Save>} changes
 * @param {Partial<SavedEntry>} entry
 * @returns {Save}
 */
export function withEntry(save, changes, entry) {
  const next = Object.assign({}, save, changes, { count: save.count + 1 });
  delete next.undone;
  const undo = { battle: save.battle, units: difference(save.units, next.units) };
  const usual = { id: next.count, public: null, gm: null, offers: [], applies: null, undo };
  next.log = [...save.log, Object.assign(usual, entry)].slice(-MOST_ENTRIES);
  while (next.log.length > 1 && JSON.stringify(next.log).length > MOST_LOG_LETTERS) {
    next.log.shift();
  }
  return next;
}

/**
 * Turns the last entry of one list back, and puts it on the other with what would turn it again.
 * `count` does not go back, so that a button on an undone card can never mean a new offer.
 * @param {Save} save
 * @param {"log" | "undone"} from
 * @param {"log" | "undone"} to
 * @returns {Save}
 */
function withEntryMoved(save, from, to) {
  const entries = save[from] || [];
  const entry = entries[entries.length - 1];
  const { undo } = entry;
  const units = withoutEmpty(
    keysOf(save.units, undo.units).map((key) => {
      const fields = Object.assign({}, at(save.units, key), at(undo.units, key));
      return [key, fromPairs(Object.entries(fields).filter(([, it]) => it !== null))];
    }),
  );
  const turned = Object.assign({}, entry, { undo: { battle: save.battle, units: difference(save.units, units) } });
  const lists = { [from]: entries.slice(0, -1), [to]: [...(save[to] || []), turned] };
  return Object.assign({}, save, { battle: undo.battle, units }, lists);
}

/** @param {Save} save */
export const withoutLastEntry = (save) => withEntryMoved(save, "log", "undone");
/** @param {Save} save */
export const withEntryRedone = (save) => withEntryMoved(save, "undone", "log");
