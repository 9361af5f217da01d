// What a player may do: see the public side of the battle, and act for their own units. A unit is
// theirs if they control its token, or if the GM has handed it to them.

import { has } from "../engine/data.js";
import { PlayerEngine, RefusedToPlayer } from "../engine/players.js";
import { Stop, UNIT } from "../engine/values.js";
import { dropdownQuery, writeCommand } from "./command.js";
import { Controller, roller } from "./controller.js";
import { actionButton, controlRows, readAnswers } from "./forms.js";
import { alert, button, buttons, card, heading, hint, part, row } from "./html.js";

/** @import { Choice } from "../engine/types.js" */
/** @import { Answer, Game, Part, Store } from "./types.js" */

export const PLAYER_VERBS = ["menu", "form", "do"];
const NOBODY = "nobody";

/** @param {string} id */
function nameOf(id) {
  const player = getObj("player", id);
  return player ? player.get("_displayname") : "";
}

/**
 * Null if chat would misread their name, or could take it for another's.
 * @param {string} id
 */
function whisperTo(id) {
  const name = nameOf(id);
  const isShared = findObjs({ _type: "player" }).some((it) => it.id !== id && it.get("_displayname") === name);
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what must be kept out.
  return /^[^"[\]{}<>#&\\\x00-\x1f]+$/.test(name) && !isShared ? `/w "${name}" ` : null;
}

/**
 * For what is no secret, and so can be posted in the open if it cannot be whispered.
 * @param {string} id
 * @param {string} html
 */
export const toPlayer = (id, html) => (whisperTo(id) || "") + html;

/**
 * A token that stands for a character is controlled by whoever controls that.
 * @param {string} playerId
 * @param {Roll20Object} token
 */
function controls(playerId, token) {
  const ids = (getObj("character", token.get("represents")) || token).get("controlledby").split(",");
  return ids.includes(playerId) || ids.includes("all");
}

/** @param {Store} store @param {string} system @returns {Record<string, string>} */
const handedIn = ({ handed = {} }, system) => (has(handed, system) ? handed[system] : {});

/** The keys of a player's units. @param {Controller} gm @param {string} playerId */
function unitsOf({ store, system, tokens }, playerId) {
  if (store.isGmOnly) return [];
  const handed = Object.entries(handedIn(store, system.id)).filter(([, id]) => id === playerId);
  const controlled = tokens.linked().filter(({ token }) => controls(playerId, token));
  return [...handed.map(([key]) => key), ...controlled.map(({ link }) => link.key)];
}

/**
 * The GM's card of who has which unit. `answers` may hand one over, or turn it all on or off.
 * @param {Controller} gm
 * @param {Answer[]} answers
 */
export function playersCard(gm, answers) {
  const { store, system } = gm;
  const given = new Map(answers);
  const players = findObjs({ _type: "player" }).filter((it) => !playerIsGM(it.id));
  const units = PlayerEngine.playable(gm.engine);
  if (given.has("act")) store.isGmOnly = given.get("act") === "no";
  const [key, playerId] = [given.get("unit"), given.get("player")];
  if (key && playerId) {
    const isKnown = playerId === NOBODY || players.some((it) => it.id === playerId);
    if (!isKnown || !units.some((it) => it[UNIT].key === key)) throw new Stop("input", "That player or unit is gone.");
    const handed = Object.assign({}, handedIn(store, system.id), { [key]: playerId });
    if (playerId === NOBODY) delete handed[key];
    store.handed = Object.assign({}, store.handed, { [system.id]: handed });
  }

  /** @type {Choice[]} */
  const choices = [[NOBODY, "Nobody"]];
  for (const { id } of players) choices.push([id, nameOf(id)]);
  const owned = players.map(({ id }) => ({ name: nameOf(id), keys: unitsOf(gm, id) }));
  const rows = units.map(({ name, [UNIT]: { key } }) => {
    const owners = owned.filter((it) => it.keys.includes(key)).map((it) => it.name);
    const command = writeCommand(["players", system.id], [["unit", key]]);
    const hand = button("Hand to…", `${command} --player ${dropdownQuery(`Who plays ${name}`, choices)}`);
    return row(part("unit", name, "b"), hand, hint(owners.join(", ") || "Only the GM."));
  });
  const [label, act] = store.isGmOnly ? ["Let players act", "yes"] : ["Stop players acting", "no"];
  const rule = "A player may act for a unit whose token they control, or that you hand to them.";
  gm.whisper(
    "Players",
    hint(store.isGmOnly ? "Only a GM can act." : rule),
    !store.isGmOnly && (rows.join("") || hint("Nothing in this battle is for a player to act for.")),
    buttons([button(label, writeCommand(["players", system.id], [["act", act]])), button("Menu", gm.command("menu"))]),
  );
  return gm.replies;
}

/** One command of a player's. The table and the GM get the same cards as if the GM had acted. */
export class PlayerController {
  /** @param {Store} store @param {Game} game @param {string} playerId */
  constructor(store, game, playerId) {
    this.playerId = playerId;
    this.gm = new Controller(store, game, []);
    this.keys = unitsOf(this.gm, playerId);
    // A form may hold a secret order.
    this.address = whisperTo(playerId);
    this.engine = this.freshEngine();
  }

  freshEngine() {
    return new PlayerEngine(this.gm.engine, this.address ? this.keys : []);
  }

  /** @param {string} title @param {...Part} parts */
  reply(title, ...parts) {
    return toPlayer(this.playerId, card(title, ...parts));
  }

  actions() {
    const { actions } = this.engine.menu();
    return (
      actions.length && heading("Your actions") + buttons(actions.map((it) => actionButton(this.engine, it, true)))
    );
  }

  menu() {
    const isCutOff = this.keys.length > 0 && !this.address;
    const why = "To act here, take a display name that is yours alone, with only letters, digits and spaces.";
    return [toPlayer(this.playerId, this.gm.publicCard(this.actions(), isCutOff && alert(why)))];
  }

  /** @param {string} name @param {Answer[]} answers @param {string} [problem] */
  form(name, answers, problem = "") {
    const form = this.engine.form(name);
    const filled = readAnswers(form, answers);
    /** @param {string} verb */
    const words = (verb) => [verb, this.gm.system.id, name];
    const go = button("Go", writeCommand(words("do"), filled.kept), true);
    const rows = controlRows(filled, words("form"));
    return [this.reply(form.title, hint(form.about), rows, alert(problem), buttons([go]))];
  }

  /** @param {string} name @param {Answer[]} answers */
  async do(name, answers) {
    const { gm } = this;
    // This refuses what is not theirs, before anything changes.
    this.engine.prepare(name);
    gm.remarks = gm.tokens.follow();
    this.engine = this.freshEngine();
    const form = this.engine.form(name);
    const { kept, stale, problem } = readAnswers(form, answers);
    if (stale || problem) return [...gm.finish(), ...this.form(name, kept, stale || problem)];
    try {
      const entry = await form.submit(roller);
      gm.engine.save = this.engine.save;
      gm.tell(entry, `By ${nameOf(this.playerId)}.`);
      return [...gm.finish(), this.reply(form.title, hint("Done."), this.actions())];
    } catch (error) {
      if (!(error instanceof Stop)) throw error;
      if (error instanceof RefusedToPlayer) gm.whisper(`${nameOf(this.playerId)}: ${form.title}`, alert(error.reason));
      return [...gm.finish(), ...this.form(name, kept, error.message)];
    }
  }

  /** @param {number} damage */
  offerRoll(damage) {
    const offers = this.gm.damageButtons(this.engine, damage);
    return offers ? [this.reply(`${damage} damage rolled`, offers)] : [];
  }
}
