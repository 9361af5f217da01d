// Update: brings the world's copies of the module's documents up to date.

import { at, PLAIN_PICTURE, SHEET, update } from "./documents.js";
import { actorPack, DIGEST, packed, SOURCE } from "./packs.js";

/** @import { Data } from "../engine/types.js" */
/** @import { Tokens } from "./tokens.js" */

/** Each pack of documents with parts: the field that holds those, and their type. */
export const PARTS = { journals: ["pages", "JournalEntryPage"], tables: ["results", "TableResult"] };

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
export async function replaceParts(copy, original, field, type) {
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
 * Gives the names of what has `changed`, and of what `kept` some text that may be the GM's own.
 * It imports nothing, since every browser is sent what is in the world.
 * @param {Tokens} tokens
 */
export async function updateCopies(tokens) {
  /** @type {{ changed: string[], kept: string[] }} */
  const names = { changed: [], kept: [] };
  for (const original of await packed(tokens, actorPack())) {
    const copies = game.actors.contents.filter((it) => tokens.isOurs(it) && at(it, SOURCE) === at(original, SOURCE));
    for (const copy of copies) if (await updateLooks(copy, original)) names.changed.push(copy.name);
  }
  for (const [pack, [field, type]] of Object.entries(PARTS)) {
    /** @type {Data[]} */
    const documents = (pack === "tables" ? game.tables : game.journal).contents;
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
 * A picture or a sheet that the GM chose stays. Says whether anything has changed.
 * @param {Actor.Implementation} copy
 * @param {Data} original
 */
async function updateLooks(copy, original) {
  const folder = original.img.replace(/[^/]*$/, "");
  const paths = ["img", "prototypeToken.texture.src"].filter((path) => {
    const picture = at(copy, path) ?? PLAIN_PICTURE;
    return picture !== original.img && (picture === PLAIN_PICTURE || picture.startsWith(folder));
  });
  const changes = paths.map((path) => [path, original.img]);
  if (at(copy, SHEET) === undefined) changes.push([SHEET, at(original, SHEET)]);
  if (changes.length) await update(copy, Object.fromEntries(changes));
  return changes.length > 0;
}
