// Reads and writes Foundry's documents.

import { Stop } from "../engine/values.js";

/** @import { Data } from "../engine/types.js" */

// A built actor's `system` and `unit`, the `key` of its copy, the uuid of the `holder` of that key,
// and the `bar` as it was last written. A token inherits the mark, but is not its holder. Where the
// rules name no bar for the game system, `path` is the one that the GM chose, and `asked` is a value
// that the game system would not take as it stood.
export const MARK = "flags.world.warcodex";
// The id of the campaign whose unit it is. An actor without one goes to the first that shows its bar.
export const OWNER = "flags.world.warcodex-module";
// The self-test's own combat, which is no battle's.
export const TRIAL = "flags.world.warcodex-trial";
export const SHEET = "flags.core.sheetClass";
/** @param {string} moduleId */
export const sheetOf = (moduleId) => `${moduleId}.UnitSheet`;
export const PLAIN_PICTURE = "icons/svg/combat.svg";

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
