// Raises a unit from a creature's actor. Its figures are the bestiary's, if that has the creature as
// it stands here. Otherwise the GM gets a form with what the game system has worked out.

import { Form, hostForm } from "../engine/form.js";
import { Roster } from "../engine/roster.js";
import { Stop, UNIT } from "../engine/values.js";
import { FormDialog } from "./dialog.js";
import { editionOf, readingAt, storedFigures } from "./dnd5e.js";
import { at, MARK } from "./documents.js";
import { writesFor } from "./figures.js";
import { escapeHtml } from "./html.js";
import { actorData, createActor } from "./placing.js";
import { RAISED } from "./raised.js";

/** @import { Data, Field } from "../engine/types.js" */
/** @import { Tokens } from "./tokens.js" */

/** @param {Tokens} tokens @param {Actor.Implementation} actor */
export const canRaise = ({ raising }, actor) => raising?.type === actor.type && !at(actor, MARK);

/**
 * @param {Tokens} tokens
 * @param {Actor.Implementation} actor
 * @returns {Record<string, Data>}
 */
function readings({ raising, system }, actor) {
  const pairs = raising.reads.map(({ field, path, means }) => {
    const value = readingAt(actor, path);
    const { choices } = system.kinds[raising.kind].fields.find(({ name }) => name === field) ?? {};
    return [field, means ? means[value] : Array.isArray(value) ? value.filter((it) => choices?.includes(it)) : value];
  });
  return Object.fromEntries(pairs.filter(([, it]) => it !== undefined && it !== null));
}

/**
 * The bestiary's fields for a creature, unless the first two figures that are read have been changed.
 * Of several forms, it takes the one that deals most.
 * @param {string | undefined} address
 * @param {string} name
 * @param {Record<string, Data>} read
 */
async function fromBestiary(address, name, read) {
  const response = address ? await fetch(address).catch(() => null) : null;
  /** @type {{ name: string, fields: Record<string, Data[]> }[]} */
  const creatures = response?.ok ? await response.json() : [];
  /** @param {string} it */
  const spellings = (it) => [it, it.replace(/(,| \().*/, "")].flatMap((each) => each.toLowerCase().split("/"));
  /** It has these as a file does. @param {Data} value */
  const plain = (value) => (value === "true" || value === "false" ? value === "true" : value);
  /** @param {Data} it */
  const damageOf = (it) => it.damage ?? 0;
  const [found] = creatures
    .filter((it) => spellings(it.name).includes(name.trim().toLowerCase()))
    .map((it) => Object.fromEntries(Object.entries(it.fields).map(([field, [value]]) => [field, plain(value)])))
    .filter((fields) =>
      Object.keys(read)
        .slice(0, 2)
        .every((it) => fields[it] === read[it]),
    )
    .sort((a, b) => damageOf(b) - damageOf(a));
  return found;
}

/**
 * The given fields, or null if the dialog is closed. After a bad entry it opens again as it was.
 * @param {Tokens} tokens
 * @param {string} about
 * @param {Record<string, Data>} known
 * @param {(field: Field) => boolean} isAsked
 */
async function askFor({ system, raising }, about, known, isAsked) {
  const kind = system.kinds[raising.kind];
  const inputs = kind.fields
    .filter((it) => !it.role && (isAsked(it) || !("default" in it || it.name in known)))
    .map((it) => (it.name in known ? { ...it, default: known[it.name] } : it));
  const form = new Form({ title: `New ${kind.title.toLowerCase()}`, about, inputs }, { isBrief: true });
  const read = () => form.read(new Roster(system, {}), []);
  const dialog = new FormDialog(hostForm(form, read, () => null));
  while (await dialog.ask("Raise")) {
    try {
      const { entered, problem } = read();
      if (problem) throw problem;
      const given = { ...known, ...entered };
      return { given, unit: new Roster(system, {}).makeUnit(kind, given) };
    } catch (error) {
      if (!(error instanceof Stop)) throw error;
      ui.notifications.warn(escapeHtml(error.message));
    }
  }
  return null;
}

/**
 * @param {Tokens} tokens
 * @param {Actor.Implementation} creature
 * @param {Record<string, string>} bestiaries The address of each edition's.
 */
export async function raise(tokens, creature, bestiaries) {
  const { kind, type } = tokens.raising;
  const [read, edition] = [readings(tokens, creature), editionOf(creature)];
  const listed = await fromBestiary(bestiaries[edition], creature.name, read);
  const name = `${creature.name} ${tokens.system.kinds[kind].title.toLowerCase()}`;
  const about = listed
    ? `Its figures are those of the SRD ${edition}, by Wizards of the Coast LLC, under CC-BY-4.0.`
    : "These figures are from its sheet. The damage is that of one attack, so raise it for a Multiattack.";
  const isAsked = (/** @type {Field} */ it) => it.name === "name" || (!listed && it.name in read);
  const { given, unit } = (await askFor(tokens, about, { name, ...(listed ?? read) }, isAsked)) ?? {};
  if (!unit) return;

  unit[UNIT].key = `raised-${foundry.utils.randomID()}`;
  const { bar } = tokens.game.kinds[kind];
  const figures = storedFigures(writesFor(tokens, unit)).filter(([path]) => !path.startsWith("_stats."));
  const full = unit[unit[UNIT].kind.token?.bar ?? ""];
  const data = actorData(tokens, unit, { type, bar, picture: at(creature, "prototypeToken.texture.src") });
  Object.assign(data[MARK], { bar: full, path: "" });
  const own = { img: creature.img, [`system.${bar}.value`]: full, [RAISED]: JSON.stringify({ kind, given }) };
  if (at(creature, "prototypeToken.randomImg")) data.prototypeToken.randomImg = true;
  await createActor({ ...data, ...own, ...Object.fromEntries(figures) });
  ui.notifications.info(escapeHtml(`${unit.name} is now among your actors. Drag it onto the map.`));
}
