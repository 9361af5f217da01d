// What is particular to Foundry's dnd5e game system. In any other, each of these does the plain thing.

import { at } from "./documents.js";

/** @import { Data } from "../engine/types.js" */
/** @import { DamageOptions } from "./types.js" */

export const isDnd5e = () => game.system.id === "dnd5e";

/**
 * Figures are written for dnd5e 5. Version 6 stores some of them elsewhere.
 * @param {Record<string, Data>} figures
 * @returns {[path: string, value: Data][]}
 */
export function storedFigures(figures) {
  const pairs = Object.entries(figures);
  if (!isDnd5e() || parseFloat(game.system.version) < 6) return pairs;
  const isFlat = figures["system.attributes.ac.calc"] === "flat";
  return pairs
    .filter(([path]) => !path.endsWith(".ac.calc"))
    .map(([path, value]) => [isFlat ? path.replace(/\.ac\.flat$/, ".ac.override") : path, value])
    .map(([path, value]) => [path.replace(/(\.abilities\.\w+)\.bonuses\.save$/, "$1.save.roll.bonus"), value]);
}

/**
 * The mean of a formula as dnd5e has simplified it, such as `2d6 + 3`, rounded down as a stat block's is.
 * @param {string} formula
 */
function meanOf(formula = "") {
  const terms = [...formula.replace(/\s/g, "").matchAll(/([+-]?)(\d*)(?:d(\d+))?[^+-]*/g)];
  /** @param {string[]} term */
  const mean = ([, sign, count, sides]) =>
    Number(`${sign}1`) * (sides ? (Number(count || 1) * (Number(sides) + 1)) / 2 : Number(count));
  return Math.floor(terms.reduce((sum, term) => sum + mean(term), 0));
}

/**
 * The `bonus`, `damage` and `type` of the one attack that deals most, from the labels on its sheet.
 * @param {Actor.Implementation} actor
 */
function bestAttack(actor) {
  const attacks = actor.items.contents
    .flatMap((item) => at(item, "system.activities.contents") ?? [])
    .filter(({ type, labels }) => type === "attack" && labels.damages?.length)
    .map(({ labels: { modifier, damages } }) => ({
      bonus: parseInt(modifier, 10) || 0,
      damage: damages.reduce((/** @type {number} */ sum, /** @type {Data} */ it) => sum + meanOf(it.formula), 0),
      type: damages[0].damageType,
    }));
  return attacks.sort((a, b) => b.damage - a.damage)[0] ?? {};
}

/**
 * Resistances or the like, in a stat block's words.
 * @param {{ value?: Set<string>, bypasses?: Set<string> }} [trait]
 */
function defencesIn({ value = new Set(), bypasses } = {}) {
  /** @param {string} type */
  const yieldsToMagic = (type) => bypasses?.has("mgc") && ["bludgeoning", "piercing", "slashing"].includes(type);
  return [...value].map((type) => (yieldsToMagic(type) ? `${type} from nonmagical attacks` : type));
}

/**
 * The edition of the SRD that a creature's source follows.
 * @param {Actor.Implementation} actor
 */
export const editionOf = (actor) => (at(actor, "system.source.rules") === "2024" ? "5.2" : "5.1");

/**
 * The rules take account of cover themselves, so it is taken out of an armour class.
 * @param {Actor.Implementation} actor
 * @param {string} path
 */
export function readingAt(actor, path) {
  if (isDnd5e() && /^system\.traits\.d[riv]$/.test(path)) return defencesIn(at(actor, path));
  const value = isDnd5e() && path.startsWith("attack.") ? at(bestAttack(actor), path.slice(7)) : at(actor, path);
  if (!isDnd5e() || path !== "system.attributes.ac.value" || !Number.isInteger(value)) return value;
  const { cover = 0, calc, override } = at(actor, "system.attributes.ac");
  return calc === "flat" || Number.isInteger(override) ? value : value - cover;
}

/**
 * The options of an update whose change of hit points must not float over the token. A secret
 * disposition would hide it too, but players' tools pass over such a token.
 */
export const unannounced = () => (isDnd5e() ? { isAdvancement: true } : {});

/**
 * Whether damage comes from a card. An edit of a bar comes as a bare number, which ignores all
 * defences. Before dnd5e 5.3, nothing else tells them apart.
 * @param {number} amount
 * @param {DamageOptions} options
 */
export const isBlow = (amount, { ignore }) => amount > 0 && ignore !== true;

export const XP_PATH = "system.details.xp.value";

/**
 * Those of the primary party, or else those that players own.
 * @returns {Actor.Implementation[]}
 */
export const playerCharacters = () =>
  at(game.actors, "party.system.playerCharacters") ??
  game.actors.contents.filter((actor) => at(actor, "type") === "character" && actor.hasPlayerOwner);
