// Helpers for plain data. Roll20 promises no more than ES2017, which lacks some of them.

/** @import { Data } from "./types.js" */

/** @param {object} object @param {PropertyKey} name */
export const has = (object, name) => Object.prototype.hasOwnProperty.call(object, name);
/** @param {Data} a @param {Data} b */
export const isSameData = (a, b) => a === b || (typeof a === "object" && JSON.stringify(a) === JSON.stringify(b));

/** @template T @param {Iterable<readonly [string, T]>} pairs */
export function fromPairs(pairs) {
  /** @type {Record<string, T>} */
  const object = {};
  for (const [key, value] of pairs) object[key] = value;
  return object;
}

/** @param {unknown} it */
export const isText = (it) => typeof it === "string";
/** @param {unknown} it @returns {it is Record<string, Data>} */
export const isObject = (it) => it !== null && typeof it === "object" && !Array.isArray(it);

/** @template T @template U @param {Record<string, T>} object @param {(member: T) => U} change */
export function mapValues(object, change) {
  /** @type {Record<string, U>} */
  const result = {};
  for (const name of Object.keys(object)) result[name] = change(object[name]);
  return result;
}

/** @template T @param {(T | T[])[]} lists @returns {T[]} */
export const flat = (lists) => /** @type {T[]} */ ([]).concat(...lists);

/** @template {{ name: string }} T @param {T[]} items @param {string | null} name */
export const named = (items, name) => items.find((it) => it.name === name);
