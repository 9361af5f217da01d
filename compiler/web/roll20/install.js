// Makes the macros, rollable tables and handouts, or brings them up to date. What is the GM's to
// choose, such as a picture or who may see a thing, is set only when it is first made.

import { has } from "../engine/data.js";

const pause = () => new Promise((resume) => setTimeout(resume, 0));

/** The object that `installed` records for a source, or else a `twin`, or else a new one. */
function kept(installed, type, source, fresh, twin) {
  const slot = `${type}/${source}`;
  const old = has(installed, slot) && getObj(type, installed[slot]);
  const object = old || (twin && findObjs(Object.assign({ _type: type }, twin))[0]) || createObj(type, fresh);
  installed[slot] = object.id;
  return object;
}

function macro(installed, { name, action }, _playerid) {
  const fresh = { _playerid, name, action, visibleto: "", istokenaction: false };
  kept(installed, "macro", name, fresh, { _playerid, name }).set({ action });
}

/** A roll finds a table by its name, so there must never be two. */
function table(installed, { name, items }) {
  const { id } = kept(installed, "rollabletable", name, { name, showplayers: true }, { name });
  const missing = new Map(items);
  for (const item of findObjs({ _type: "tableitem", _rollabletableid: id })) {
    const weight = missing.get(item.get("name"));
    if (missing.delete(item.get("name"))) item.set({ weight });
    else item.remove();
  }
  missing.forEach((weight, name) => createObj("tableitem", { _rollabletableid: id, name, weight }));
}

/** The GM's own handout may have the same name. Notes given at creation are lost. */
function handout(installed, { id, name, notes, isPublic }) {
  const object = kept(installed, "handout", id, { name, inplayerjournals: isPublic ? "all" : "" });
  object.set({ name });
  object.set({ notes });
}

/** It pauses after each, as Roll20 stops a script that runs for long. */
export async function installAll(installed, { macros, tables, handouts }, playerId) {
  for (const [make, list] of [
    [macro, macros],
    [table, tables],
    [handout, handouts],
  ]) {
    for (const each of list) {
      make(installed, each, playerId);
      await pause();
    }
  }
}
