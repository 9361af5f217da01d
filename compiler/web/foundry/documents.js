// Reads and writes Foundry's documents.

import { Stop } from "../engine/values.js";

/** @import { Data } from "../engine/types.js" */

/**
 * What a document has at a dotted path. A game system's data has no typings.
 * @param {object} document
 * @param {string} path
 * @returns {Data}
 */
export const at = (document, path) => foundry.utils.getProperty(document, path);

/** @param {string} uuid */
export const actorAt = async (uuid) => /** @type {Actor.Implementation | null} */ (await fromUuid(uuid));

/** @param {Actor.Implementation} actor */
export function checkOwner(actor) {
  if (!actor.isOwner) throw new Stop("refused", `You may not change ${actor.name}.`);
}

/** @param {Actor.Implementation} actor @param {Record<string, Data>} changes */
export async function update(actor, changes) {
  checkOwner(actor);
  await actor.update(changes);
}
