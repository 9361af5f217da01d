// Makes the macros, rollable tables and handouts, or brings them up to date. What is the GM's to
// choose, such as a picture or who may see a thing, is set only when it is first made.

import { has } from "../engine/data.js";

/** @import { Contents, Store } from "./types.js" */

const pause = () => new Promise((resume) => setTimeout(resume, 0));

/**
 * The object that `installed` records for a source, or else a `twin`, or else a new one.
 * @param {Store["installed"]} installed
 * @param {string} type
 * @param {string} source
 * @param {Roll20Properties} fresh
 * @param {Roll20Properties} [twin]
 */
function findOrCreate(installed, type, source, fresh, twin) {
  const slot = `${type}/${source}`;
  const old = has(installed, slot) && getObj(type, installed[slot]);
  const object = old || (twin && findObjs(Object.assign({ _type: type }, twin))[0]) || createObj(type, fresh);
  installed[slot] = object.id;
  return object;
}

/** @param {Store["installed"]} installed @param {Contents["macros"][number]} macro @param {string} _playerid */
function macro(installed, { name, action }, _playerid) {
  const fresh = { _playerid, name, action, visibleto: "", istokenaction: false };
  findOrCreate(installed, "macro", name, fresh, { _playerid, name }).set({ action });
}

/**
 * A roll finds a table by its name, so there must never be two.
 * @param {Store["installed"]} installed
 * @param {Contents["tables"][number]} table
 */
function table(installed, { name, items }) {
  const { id } = findOrCreate(installed, "rollabletable", name, { name, showplayers: true }, { name });
  const missing = new Map(items);
  for (const item of findObjs({ _type: "tableitem", _rollabletableid: id })) {
    const weight = missing.get(item.get("name"));
    if (missing.delete(item.get("name"))) item.set({ weight });
    else item.remove();
  }
  for (const [name, weight] of missing) createObj("tableitem", { _rollabletableid: id, name, weight });
}

/**
 * The GM's own handout may have the same name. Notes given at creation are lost.
 * @param {Store["installed"]} installed
 * @param {Contents["handouts"][number]} handout
 */
function handout(installed, { id, name, notes, isPublic }) {
  const object = findOrCreate(installed, "handout", id, { name, inplayerjournals: isPublic ? "all" : "" });
  object.set({ name });
  object.set({ notes });
}

/**
 * It pauses before each, as Roll20 stops a script that runs for long.
 * @param {Store["installed"]} installed
 * @param {Contents} contents
 * @param {string} playerId
 */
export async function installAll(installed, { macros, tables, handouts }, playerId) {
  for (const it of macros) await pause().then(() => macro(installed, it, playerId));
  for (const it of tables) await pause().then(() => table(installed, it));
  for (const it of handouts) await pause().then(() => handout(installed, it));
}
