// Foundry sends every document to every browser. So what is sealed is taken out of a save before it
// is written, and stays in the storage of the browser that wrote it.

import { Roster } from "../engine/roster.js";
import { Stop } from "../engine/values.js";

/** @import { Data, Save, System } from "../engine/types.js" */

/** @typedef {(string | number)[]} Path */

// The save before is kept too, in case the journal refuses the new one.
const SAVES_KEPT = 2;

/** @param {System} system @param {Save} save @returns {Path[]} */
function sealedPaths(system, save) {
  const { built } = Roster.shared(system, save.units);
  /** @param {string} kind */
  const sealedIn = (kind) => (system.kinds[kind]?.fields ?? []).filter((it) => it.show === "sealed");
  const fields = Object.entries(save.units).flatMap(([key, unit]) => {
    const kind = built.get(Roster.split(key).id)?.kind ?? key.split("+")[0];
    return sealedIn(kind)
      .filter((it) => it.name in unit)
      .map(({ name }) => ["units", key, name]);
  });
  // A built unit's value is not saved while it is at its start, and that too must not show.
  const mayHaveOne = save.battle && system.units.some(({ kind }) => sealedIn(kind).some((it) => it.changes));
  if (!fields.length && !mayHaveOne) return [];
  // What Undo would put back tells what has changed, and `beyond` tells what has left its range.
  return [...fields, ...(save.beyond ? [["beyond"]] : []), ...save.log.map((_, place) => ["log", place, "undo"])];
}

/**
 * Puts a value at a path, and gives the one that was there.
 * @param {Data} data
 * @param {Path} path
 * @param {Data} value
 * @returns {Data}
 */
function exchange(data, [step, ...rest], value) {
  if (rest.length) {
    data[step] ??= {};
    return exchange(data[step], rest, value);
  }
  const old = data[step];
  data[step] = value;
  return old;
}

/** @param {string} journal */
const storageKey = (journal) => `warcodex/${game.world.id}/${journal}`;
/** @param {string} journal @returns {Record<string, [Path, Data][]>} */
const keptFor = (journal) => JSON.parse(localStorage.getItem(storageKey(journal)) ?? "{}");

/**
 * The text of a save that any browser may have.
 * @param {System} system
 * @param {Save} save
 * @param {string} journal
 */
export function sealedText(system, save, journal) {
  const [text, paths] = [JSON.stringify(save), sealedPaths(system, save)];
  if (!paths.length) return text;
  const [open, id] = [JSON.parse(text), `save-${foundry.utils.randomID()}`];
  const values = paths.map((path) => [path, exchange(open, path, null)]);
  for (const [, key, name] of paths.filter(([part, key]) => part === "units" && !Roster.isMade(String(key)))) {
    delete open.units[key][name];
    if (!Object.keys(open.units[key]).length) delete open.units[key];
  }
  const kept = [...Object.entries(keptFor(journal)), [id, values]].slice(-SAVES_KEPT);
  localStorage.setItem(storageKey(journal), JSON.stringify(Object.fromEntries(kept)));
  return JSON.stringify({ ...open, sealed: { id, by: game.user.name } });
}

/** Some of a save is in another browser. */
export class SealedElsewhere extends Stop {
  /** @param {string} name */
  constructor(name) {
    super("refused", `This battle's sealed values are kept in the browser that ${name} last played it in.`);
  }
}

/** @param {string | null} text @returns {Data} */
function parsed(text) {
  try {
    return JSON.parse(text ?? "");
  } catch {
    // The engine reports a damaged save.
    return null;
  }
}

/**
 * The whole save again.
 * @param {string | null} text
 * @param {string} journal
 * @returns {Save | string | null}
 */
export function unsealed(text, journal) {
  const { sealed, ...save } = (text?.includes('"sealed":') && parsed(text)) || {};
  if (!sealed) return text;
  const values = keptFor(journal)[sealed.id];
  if (!values) throw new SealedElsewhere(sealed.by);
  for (const [path, value] of values) exchange(save, path, value);
  return save;
}

/**
 * The save with each sealed value back at its start, and nothing to undo.
 * @param {string | null} text
 * @returns {Save}
 */
export function withoutSealed(text) {
  const { sealed: _, beyond: __, ...save } = parsed(text);
  for (const unit of Object.values(save.units)) {
    for (const name of Object.keys(unit)) if (unit[name] === null) delete unit[name];
  }
  return { ...save, log: [] };
}
