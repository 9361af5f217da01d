// What a campaign keeps in the game's `state`. docs/maintainers/roll20.md describes it.

import { has, isObject } from "../engine/data.js";
import { Stop } from "../engine/values.js";

/** @import { Store } from "./types.js" */

const FORMAT = 1;
export const BARS = [1, 2, 3, 4];

/**
 * `state.warcodex` belongs to the first campaign that writes it. Any other has a key of its own.
 * @param {string} moduleId
 */
function keyFor(moduleId) {
  const own = `warcodex/${moduleId}`;
  const { module = moduleId } = state.warcodex || blankStore(moduleId);
  return module === moduleId && !has(state, own) ? "warcodex" : own;
}

/** @param {string} module @returns {Store} */
const blankStore = (module) => ({
  format: FORMAT,
  module,
  bar: 1,
  system: "",
  saves: {},
  links: {},
  installed: {},
  written: {},
});

/**
 * As it stands, and perhaps damaged.
 * @param {string} moduleId
 */
export const rawStore = (moduleId) => state[keyFor(moduleId)] || blankStore(moduleId);

/**
 * A copy, which changes nothing until it is written.
 * @param {string} moduleId
 * @returns {Store}
 */
export function readStore(moduleId) {
  /** @type {Store} */
  const store = JSON.parse(JSON.stringify(rawStore(moduleId)));
  if (store.format > FORMAT) {
    throw new Stop("newer", "This game was saved by a newer warcodex. Update it, and build again.");
  }
  const isSound =
    store.format === FORMAT &&
    BARS.includes(store.bar) &&
    [store.saves, store.links, store.installed, store.handed || {}, ...Object.values(store.handed || {})].every(
      isObject,
    ) &&
    Object.values(store.links).every((link) => isObject(link) && typeof link.key === "string");
  if (!isSound) throw new Stop("save", "What Warcodex saved in this game is damaged.");
  return Object.assign(store, {
    module: moduleId,
    written: isObject(store.written) ? store.written : {},
  });
}

/** @param {Store} store */
export function writeStore(store) {
  state[keyFor(store.module)] = store;
}

/**
 * What was installed is still there, and a later install must find it.
 * @param {string} moduleId
 */
export function forgetPlay(moduleId) {
  const { installed, written, bar, isGmOnly } = rawStore(moduleId);
  const kept = [
    isObject(installed) && { installed },
    isObject(written) && { written },
    BARS.includes(bar) && { bar },
    isGmOnly && { isGmOnly },
  ];
  writeStore(Object.assign(blankStore(moduleId), ...kept));
}
