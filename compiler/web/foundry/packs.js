// Finds one system's documents in the module's packs. There are none if the module is off.

import { at } from "./documents.js";

/** @import { Data } from "../engine/types.js" */
/** @import { Tokens } from "./tokens.js" */

export const SOURCE = "flags.warcodex.source";
export const DIGEST = "flags.warcodex.digest";

/** @param {string} moduleId @param {string} name @returns {Data} */
const packOf = (moduleId, name) => game.packs.contents.find((it) => it.collection === `${moduleId}.${name}`);
export const actorPack = () => `actors-${game.system.id}`;

/** @param {Tokens} tokens @param {string} name @returns {Promise<Data[]>} */
export async function packed({ moduleId, system }, name) {
  const documents = (await packOf(moduleId, name)?.getDocuments()) ?? [];
  return documents.filter((/** @type {object} */ it) => at(it, SOURCE)?.startsWith(`${system.id}/`));
}

/** @param {string} moduleId @param {Data} original @returns {Promise<Data>} */
export function importActor(moduleId, { id }) {
  const keepId = !game.actors.contents.some((it) => it.id === id);
  return game.actors.importFromCompendium(packOf(moduleId, actorPack()), id, {}, { keepId });
}

/** The address of a unit's picture. @param {string} moduleId @param {string} id */
export const pictureOf = (moduleId, id) =>
  game.modules.get(/** @type {"warcodex"} */ (moduleId))?.api?.units[id]?.picture;
