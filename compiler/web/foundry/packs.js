// Brings documents from the module's packs into the world, and keeps the world's copies up to date.

import { Roster } from "../engine/roster.js";
import { Stop } from "../engine/values.js";
import { at, update } from "./documents.js";

/** @import { Data } from "../engine/types.js" */
/** @import { Tokens } from "./tokens.js" */

const SOURCE = "flags.warcodex.source";
const DIGEST = "flags.warcodex.digest";
const PLAIN_PICTURE = "icons/svg/combat.svg";
const SQUARES_IN_A_ROW = 24;

/**
 * One system's documents in a pack. There are none if the module is off.
 * @param {Tokens} tokens
 * @param {string} name
 * @returns {Promise<Data[]>}
 */
async function packed({ moduleId, system }, name) {
  const documents = (await packOf(moduleId, name)?.getDocuments()) ?? [];
  return documents.filter((/** @type {object} */ it) => at(it, SOURCE)?.startsWith(`${system.id}/`));
}

/** @param {string} moduleId @param {string} name @returns {Data} */
const packOf = (moduleId, name) => game.packs.contents.find((it) => it.collection === `${moduleId}.${name}`);
const actorPack = () => `actors-${game.system.id}`;

/** @param {Tokens} tokens @param {Data} original */
const copiesOfActor = (tokens, original) =>
  game.actors.contents.filter((it) => tokens.isOurs(it) && at(it, SOURCE) === at(original, SOURCE));

/**
 * The world's copy of a packed actor. It is imported only if there is none.
 * @param {Tokens} tokens
 * @param {Data} original
 * @returns {Promise<Data>}
 */
async function worldActor(tokens, original) {
  const keepId = !game.actors.contents.some(({ id }) => id === original.id);
  const pack = packOf(tokens.moduleId, actorPack());
  return copiesOfActor(tokens, original)[0] ?? game.actors.importFromCompendium(pack, original.id, {}, { keepId });
}

/**
 * The packed actor for each of these units that has no token on this scene.
 * @param {Tokens} tokens
 * @param {string[]} keys
 */
export async function actorsToPlace(tokens, keys) {
  if (!canvas.scene) throw new Stop("refused", "Open a scene first.");
  const [originals, placed] = [await packed(tokens, actorPack()), tokens.placed()];
  return tokens.withActors(keys.filter((key) => !placed.has(key))).map((key) => {
    const original = originals.find((it) => at(it, "flags.world.warcodex.unit") === Roster.split(key).id);
    if (!original) throw new Stop("refused", "Placing armies needs the module, with the actors of this build.");
    return original;
  });
}

/**
 * In rows from the middle of the scene. They are hidden, since some may be yet to arrive.
 * @param {Tokens} tokens
 * @param {Data[]} originals
 */
export async function placeActors(tokens, originals) {
  const { scene } = canvas;
  if (!scene || !originals.length) return;
  const { size, width, height } = scene.dimensions;
  const [left, top] = [width, height].map((it) => Math.max(0, Math.floor((it / size - SQUARES_IN_A_ROW) / 2)));
  const data = [];
  let [column, row, tallest] = [0, 0, 0];
  for (const original of originals) {
    const actor = await worldActor(tokens, original);
    const squares = Math.ceil(actor.prototypeToken.width ?? 1);
    if (column + squares > SQUARES_IN_A_ROW) [column, row, tallest] = [0, row + tallest + 1, 0];
    const token = await actor.getTokenDocument({ x: (left + column) * size, y: (top + row) * size, hidden: true });
    data.push(token.toObject());
    [column, tallest] = [column + squares + 1, Math.max(tallest, squares)];
  }
  await scene.createEmbeddedDocuments("Token", data);
}

/**
 * A number made from the letters and digits of a page or a result, which Foundry's tidying of
 * markup leaves alone. targets/foundry/documents.py records the same of what it builds.
 * @param {Data} part
 */
function fingerprint({ name, text, description, range }) {
  const words = [name, text?.content ?? description, ...(range ?? [])].join(" ");
  const letters = words.replace(/<[^>]*>|&#?\w+;|[^A-Za-z0-9]/g, "");
  return [...letters].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 2 ** 32, 0);
}

/**
 * Replaces the pages or results that are as they were built, and says whether that was all of ours.
 * @param {Data} copy
 * @param {Data} original
 * @param {string} field
 * @param {string} type
 */
async function replaceParts(copy, original, field, type) {
  const [old, fresh] = [copy.toObject(), original.toObject()];
  const ours = old[field].filter((/** @type {Data} */ it) => at(it, SOURCE));
  /** @param {Data} part */
  const isEdited = (part) => fingerprint(part) !== at(part, "flags.warcodex.text");
  /** @type {[Data[], Data[]]} */
  const [kept, stale] = [ours.filter(isEdited), ours.filter((/** @type {Data} */ it) => !isEdited(it))];
  const added = fresh[field].filter(
    (/** @type {Data} */ it) => !kept.some((own) => at(own, SOURCE) === at(it, SOURCE)),
  );
  await copy.deleteEmbeddedDocuments(
    type,
    stale.map((it) => it._id),
  );
  await copy.createEmbeddedDocuments(type, added, { keepId: true });
  await copy.update({ [DIGEST]: at(fresh, DIGEST), ...(fresh.formula && { formula: fresh.formula }) });
  return !kept.length;
}

/**
 * Imports each actor that the world lacks, and updates its journals and tables. Gives the names of
 * what has `changed`, and of what `kept` some text that may be the GM's own.
 * @param {Tokens} tokens
 */
export async function updateCopies(tokens) {
  /** @type {{ changed: string[], kept: string[] }} */
  const names = { changed: [], kept: [] };
  for (const original of await packed(tokens, actorPack())) {
    if (!copiesOfActor(tokens, original).length) names.changed.push((await worldActor(tokens, original)).name);
    for (const copy of copiesOfActor(tokens, original)) await updateLooks(copy, original);
  }
  /** @type {[string, Data[], string, string][]} */
  const kinds = [
    ["journals", game.journal.contents, "pages", "JournalEntryPage"],
    ["tables", game.tables.contents, "results", "TableResult"],
  ];
  for (const [pack, documents, field, type] of kinds) {
    for (const original of await packed(tokens, pack)) {
      const uuid = `Compendium.${tokens.moduleId}.`;
      const copies = documents.filter(
        // Another campaign's copy names that module's pack.
        (it) => at(it, SOURCE) === at(original, SOURCE) && (at(it, "_stats.compendiumSource") ?? uuid).startsWith(uuid),
      );
      for (const copy of copies.filter((it) => at(it, DIGEST) !== at(original, DIGEST))) {
        names[(await replaceParts(copy, original, field, type)) ? "changed" : "kept"].push(copy.name);
      }
    }
  }
  return names;
}

/**
 * A picture that the GM chose stays.
 * @param {Actor.Implementation} copy
 * @param {Data} original
 */
async function updateLooks(copy, original) {
  const folder = original.img.replace(/[^/]*$/, "");
  const paths = ["img", "prototypeToken.texture.src"].filter((path) => {
    const picture = at(copy, path) ?? PLAIN_PICTURE;
    return picture !== original.img && (picture === PLAIN_PICTURE || picture.startsWith(folder));
  });
  if (paths.length) await update(copy, Object.fromEntries(paths.map((path) => [path, original.img])));
}
