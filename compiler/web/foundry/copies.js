// Update: brings the world's copies of the module's documents up to date.

import { at, MARK, PLAIN_PICTURE, SHEET, sheetOf, update } from "./documents.js";
import { tokensOf, updateFigures } from "./figures.js";
import { escapeHtml } from "./html.js";
import { DIGEST, packed, pictureOf, SOURCE } from "./packs.js";
import { unique } from "./tokens.js";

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

/** @param {Tokens} tokens */
export async function updateWorld(tokens) {
  const renewed = await updateFigures(tokens);
  const { changed, kept } = await updateCopies(tokens);
  ui.notifications.info(escapeHtml(`Brought up to date: ${unique([...renewed, ...changed]).join(", ") || "nothing"}.`));
  const caution = `Some text was left as it is, since you may have edited it, in: ${kept.join(", ")}.`;
  if (kept.length) ui.notifications.warn(escapeHtml(caution));
}

/**
 * Gives the names of what has `changed`, and of what `kept` some text that may be the GM's own.
 * It imports nothing, since every browser is sent what is in the world.
 * @param {Tokens} tokens
 */
async function updateCopies(tokens) {
  /** @type {{ changed: string[], kept: string[] }} */
  const names = { changed: [], kept: [] };
  for (const actor of game.actors.contents.filter((it) => tokens.isOurs(it))) {
    if (await updateLooks(tokens.moduleId, actor)) names.changed.push(actor.name);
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
 * Gives an actor and its tokens the module's picture and sheet, unless the GM chose others. Says
 * whether anything has changed.
 * @param {string} moduleId
 * @param {Actor.Implementation} actor
 */
async function updateLooks(moduleId, actor) {
  const picture = pictureOf(moduleId, at(actor, MARK).unit);
  if (!picture) return false;
  /** @param {object} document @param {string} path */
  const isOld = (document, path) => {
    const shown = at(document, path) ?? PLAIN_PICTURE;
    return shown !== picture && (shown === PLAIN_PICTURE || shown.startsWith(picture.replace(/[^/]*$/, "")));
  };
  const changes = ["img", "prototypeToken.texture.src"].filter((it) => isOld(actor, it)).map((it) => [it, picture]);
  if (at(actor, SHEET) === undefined) changes.push([SHEET, sheetOf(moduleId)]);
  if (changes.length) await update(actor, Object.fromEntries(changes));
  const placed = tokensOf([actor]).filter((it) => isOld(it, "texture.src"));
  for (const token of placed) await token.update({ texture: { src: picture } });
  return changes.length + placed.length > 0;
}
