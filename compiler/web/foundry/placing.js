// Gives units tokens on the scene, and first the actors that those need.

import { barOf } from "../engine/panel.js";
import { Roster } from "../engine/roster.js";
import { Stop, UNIT } from "../engine/values.js";
import { choose } from "./dialog.js";
import { at, MARK, OWNER, PLAIN_PICTURE, SHEET, sheetOf } from "./documents.js";
import { actorPack, importActor, packed, pictureOf } from "./packs.js";

/** @import { Choice, Data, Unit } from "../engine/types.js" */
/** @import { Tokens } from "./tokens.js" */

/** @typedef {() => Promise<Data>} ActorMaker */

const SQUARES_IN_A_ROW = 24;

/**
 * The data of an actor that no pack holds. targets/foundry/actors.py writes the same for those that one does.
 * @param {Tokens} tokens
 * @param {Unit} unit
 * @param {{ type: string, bar: string, picture?: string }} form
 * @returns {Record<string, Data>}
 */
export function actorData({ moduleId, system }, unit, { type, bar, picture = PLAIN_PICTURE }) {
  const { HOVER: displayName, OWNER: displayBars } = CONST.TOKEN_DISPLAY_MODES;
  const [{ key }, { name }] = [unit[UNIT], unit];
  const token = { name, actorLink: false, texture: { src: picture }, displayName, displayBars };
  return {
    name,
    type,
    img: picture,
    ownership: { default: CONST.DOCUMENT_OWNERSHIP_LEVELS.NONE },
    prototypeToken: { ...token, bar1: { attribute: bar || null } },
    [MARK]: { system: system.id, unit: key, key, holder: "", bar: null, path: bar },
    [OWNER]: moduleId,
    [SHEET]: sheetOf(moduleId),
  };
}

/** @param {Record<string, Data>} data @returns {Promise<Data>} */
export const createActor = (data) => Actor.create(/** @type {Data} */ (foundry.utils.expandObject(data)));

/**
 * The type of actor and the bar to use in a game system that the rules do not name. The GM is asked
 * once, and after that each is like the last.
 * @param {Tokens} tokens
 * @param {Unit} unit
 */
async function formFor(tokens, unit) {
  /** @param {Actor.Implementation} actor */
  const isAlike = (actor) => tokens.isOurs(actor) && tokens.unplayed.need(at(actor, MARK).unit)[UNIT].kind === kind;
  const { kind } = unit[UNIT];
  const last = game.actors.contents.findLast(isAlike);
  if (last) return { type: String(last.type), bar: at(last, MARK).path ?? "" };
  const types = game.documentTypes.Actor.map(String).filter((it) => it !== "base");
  if (!types.length) throw new Stop("refused", "This game system has no actors, so pick units in each dialog.");
  const bars = barOf(unit) ? TokenDocument.getTrackedAttributes().bar.map((path) => path.join(".")) : [];
  /** @param {string[]} words @returns {Choice[]} */
  const choices = (words) => words.map((it) => [it, it || "No bar"]);
  const [type, bar] = [types.find((it) => it === "npc"), bars.find((it) => /(hp|health|wounds)$/i.test(it))];
  const lists = [
    { name: "type", label: "Type of actor", options: choices(types), value: type },
    { name: "bar", label: "Bar", options: choices([...bars, ""]), value: bar },
  ];
  const about = "The rules do not know this game system. Say what to make, and each later one will be the same.";
  const wording = { title: `${kind.title}: its actor`, about, label: "Place" };
  const chosen = await choose(wording, lists.slice(0, bars.length ? 2 : 1));
  return chosen && { type: chosen.type, bar: chosen.bar ?? "" };
}

/**
 * For each of these units, what gives its actor in the world. Nothing is changed until those are
 * called. It is null if the GM closes a dialog.
 * @param {Tokens} tokens
 * @param {string[]} keys
 * @returns {Promise<ActorMaker[] | null>}
 */
export async function actorMakers(tokens, keys) {
  if (!canvas.scene) throw new Stop("refused", "Open a scene first.");
  const { moduleId } = tokens;
  const [originals, forms] = [await packed(tokens, actorPack()), new Map()];
  /** @type {ActorMaker[]} */
  const makers = [];
  for (const { id } of tokens.withActors(keys).map(Roster.split)) {
    const inWorld = () => game.actors.contents.find((it) => tokens.isOurs(it) && at(it, MARK).unit === id);
    const [unit, original] = [tokens.unplayed.need(id), originals.find((it) => at(it, MARK).unit === id)];
    const { kind } = unit[UNIT];
    if (inWorld() || original) {
      makers.push(async () => inWorld() ?? importActor(moduleId, original));
      continue;
    }
    if (tokens.game !== tokens.plain) {
      throw new Stop("refused", "Placing armies needs the module, with the actors of this build.");
    }
    if (!forms.has(kind)) forms.set(kind, await formFor(tokens, unit));
    if (!forms.get(kind)) return null;
    const picture = pictureOf(moduleId, id);
    makers.push(async () => inWorld() ?? createActor(actorData(tokens, unit, { ...forms.get(kind), picture })));
  }
  return makers;
}

/**
 * In rows from the middle of the scene. They are hidden, since some may be yet to arrive.
 * @param {ActorMaker[]} makers
 */
export async function placeActors(makers) {
  const { scene } = canvas;
  if (!scene || !makers.length) return;
  const { size, width, height } = scene.dimensions;
  const [left, top] = [width, height].map((it) => Math.max(0, Math.floor((it / size - SQUARES_IN_A_ROW) / 2)));
  const data = [];
  let [column, row, tallest] = [0, 0, 0];
  for (const make of makers) {
    const actor = await make();
    const squares = Math.ceil(actor.prototypeToken.width ?? 1);
    if (column && column + squares > SQUARES_IN_A_ROW) [column, row, tallest] = [0, row + tallest + 1, 0];
    const token = await actor.getTokenDocument({ x: (left + column) * size, y: (top + row) * size, hidden: true });
    data.push(token.toObject());
    [column, tallest] = [column + squares + 1, Math.max(tallest, squares)];
  }
  await scene.createEmbeddedDocuments("Token", data);
  ui.notifications.info("The new tokens are hidden, near the middle of the scene. Move them, and reveal them.");
}

/** Asks which unit, and gives it a token. @param {Tokens} tokens */
export async function placeUnit(tokens) {
  const units = [...tokens.unplayed.built.values()].filter(({ id }) => tokens.hasActor(id));
  /** @type {Choice[]} */
  const options = units.map(({ id, fields }) => [id, fields.name]);
  const wording = {
    title: "Place a unit",
    about: "One that is on the scene already gets a second copy.",
    label: "Place",
  };
  const chosen = await choose(wording, [{ name: "unit", label: "Unit", options }]);
  await placeActors((chosen && (await actorMakers(tokens, [chosen.unit]))) ?? []);
}
