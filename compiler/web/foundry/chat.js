// Foundry's dice, and the messages for an entry of the log.

import { button, cardHtml, notice, offerButtons } from "./html.js";

/** @import { Roller } from "../engine/types.js" */
/** @import { Store } from "./store.js" */
/** @import { ChatMessage14, Post } from "./types.js" */

const MOST_DICE_IN_A_TERM = 999;
// A message's rolls are what a dice animation throws, and in a private mode each takes a box.
const MOST_ROLLS_ATTACHED = 10;

/**
 * A roller for the engine. It adds the rolls that players may see to `rolls`.
 * @param {Roll[]} rolls
 * @returns {Roller}
 */
export const foundryRoller = (rolls) => async (count, sides, show, context) => {
  const [die, shift] = context.isFate ? ["F", 2] : [sides, 0];
  // A GM who enters dice by hand would see a sealed one.
  const allowInteractive = show !== "sealed";
  const faces = [];
  for (let left = count; left > 0; left -= MOST_DICE_IN_A_TERM) {
    const roll = await new Roll(`${Math.min(left, MOST_DICE_IN_A_TERM)}d${die}`).evaluate({ allowInteractive });
    faces.push(...roll.dice[0].results.map(({ result }) => result + shift));
    if (show === "public") rolls.push(roll);
  }
  return faces;
};

/**
 * Posts in the GM's own roll mode, which version 14 calls the message mode.
 * @param {string} alias
 * @param {string} content
 * @param {Roll[]} [rolls]
 */
async function say(alias, content, rolls = []) {
  const message = { speaker: { alias }, content, rolls: rolls.slice(0, MOST_ROLLS_ATTACHED) };
  if (game.release.generation >= 14) /** @type {ChatMessage14} */ (ChatMessage).applyMode(message);
  else ChatMessage.applyRollMode(message, "roll");
  await ChatMessage.create(message);
}

/**
 * It carries no rolls: players are told of any message that does, even a whisper.
 * @param {string} alias
 * @param {string} content
 */
async function whisper(alias, content) {
  const gamemasters = ChatMessage.getWhisperRecipients("GM").map((user) => user.id);
  await ChatMessage.create({ speaker: { alias }, content, whisper: gamemasters });
}

/**
 * Whispers one button.
 * @param {Store} store
 * @param {string} title
 * @param {string} verb
 * @param {string} name
 * @param {string} label
 */
export const postOffer = ({ system, tag }, title, verb, name, label) =>
  whisper(system.name, cardHtml({ title }, button(verb, name, label, { system: tag })));

/**
 * At most one card, and one whisper with the secrets, the buttons and any reminder.
 * @param {Store} store
 * @param {Post} entry
 * @param {Roll[]} [rolls]
 * @param {string} [reminder]
 */
export async function postEntry({ system, tag }, entry, rolls = [], reminder = "") {
  if (entry.public) await say(system.name, cardHtml(entry.public), rolls);
  const more = offerButtons(entry.offers ?? [], tag) + notice("reminder", reminder);
  if (entry.gm || more) await whisper(system.name, cardHtml(entry.gm ?? { title: entry.title }, more));
}
