// Makes the macros, rollable tables and handouts, or brings them up to date. What is the GM's to
// choose, such as a picture or who may see a thing, is set only when it is first made. One whose
// contents the GM has edited is left alone.

import { has } from "../engine/data.js";
import { LONGEST_ANSWER_MS } from "./sheets.js";

/** @import { Contents, Store } from "./types.js" */

const pause = () => new Promise((resume) => setTimeout(resume, 0));

/** @param {unknown} contents */
const fingerprint = (contents) =>
  [...JSON.stringify(contents)].reduce((sum, letter) => (Math.imul(sum, 31) + letter.charCodeAt(0)) | 0, 0);

/** @param {Roll20Object} table */
const itemsOf = (table) => findObjs({ _type: "tableitem", _rollabletableid: table.id });
/** @param {[string, number][]} items */
const inOneOrder = (items) => items.map(String).sort();

/**
 * @typedef {object} Installable
 * @property {string} type
 * @property {string} source Its key in the store, within its type.
 * @property {Roll20Properties} fresh What it is made with.
 * @property {Roll20Properties} [twin] What an object has that must be taken for it.
 * @property {unknown} contents
 * @property {(object: Roll20Object) => unknown} read Gives its contents as they are in the game.
 * @property {(object: Roll20Object) => void} write
 */

/** @param {Contents["macros"][number]} macro @param {string} _playerid @returns {Installable} */
const macro = ({ name, action, isTokenAction }, _playerid) => ({
  type: "macro",
  source: name,
  fresh: { _playerid, name, action, visibleto: isTokenAction ? "all" : "", istokenaction: isTokenAction },
  twin: { _playerid, name },
  contents: action,
  read: (object) => object.get("action"),
  write: (object) => object.set({ action }),
});

/**
 * A roll finds a table by its name, so there must never be two.
 * @param {Contents["tables"][number]} table
 * @returns {Installable}
 */
const table = ({ name, items }) => ({
  type: "rollabletable",
  source: name,
  fresh: { name, showplayers: true },
  twin: { name },
  contents: inOneOrder(items),
  read: (object) => inOneOrder(itemsOf(object).map((it) => [it.get("name"), Number(it.get("weight"))])),
  write(object) {
    const missing = new Map(items);
    for (const item of itemsOf(object)) {
      const weight = missing.get(item.get("name"));
      if (missing.delete(item.get("name"))) item.set({ weight });
      else item.remove();
    }
    for (const [name, weight] of missing) createObj("tableitem", { _rollabletableid: object.id, name, weight });
  },
});

/**
 * The GM's own handout may have the same name. Notes given at creation are lost.
 * @param {Contents["handouts"][number]} handout
 * @returns {Installable}
 */
const handout = ({ id, name, notes, isPublic }) => ({
  type: "handout",
  source: id,
  fresh: { name, inplayerjournals: isPublic ? "all" : "" },
  contents: [name, notes],
  read: (object) =>
    new Promise((resolve) => {
      object.get("notes", (found) => resolve([object.get("name"), found]));
      setTimeout(() => resolve([]), LONGEST_ANSWER_MS);
    }),
  write(object) {
    object.set({ name });
    object.set({ notes });
  },
});

/**
 * Gives the names of what was left as the GM edited it. With `afresh`, nothing is.
 * @param {Store} store
 * @param {Contents} contents
 * @param {string} playerId
 * @param {boolean} afresh
 */
export async function installAll({ installed, written }, { macros, tables, handouts }, playerId, afresh) {
  const kept = [];
  for (const it of [...macros.map((each) => macro(each, playerId)), ...tables.map(table), ...handouts.map(handout)]) {
    // Roll20 stops a script that runs for long.
    await pause();
    const [slot, wanted] = [`${it.type}/${it.source}`, fingerprint(it.contents)];
    const recorded = has(installed, slot) && getObj(it.type, installed[slot]);
    const old = recorded || (it.twin && findObjs(Object.assign({ _type: it.type }, it.twin))[0]);
    const object = old || createObj(it.type, it.fresh);
    installed[slot] = object.id;
    if (old && !afresh && ![wanted, written[slot]].includes(fingerprint(await it.read(old)))) {
      kept.push(old.get("name"));
      continue;
    }
    it.write(object);
    written[slot] = wanted;
  }
  return kept;
}
