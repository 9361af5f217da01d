// Foundry's dice, and the messages for an entry of the log.

import { button, cardHtml, offerButtons } from "./html.js";
import { keptHtml, placeholderFor } from "./kept.js";

/** @import { Roller } from "../engine/types.js" */
/** @import { Store } from "./store.js" */
/** @import { ChatMessage14, DiceSoNice, Kept, Post } from "./types.js" */

const MOST_DICE_IN_A_TERM = 999;
// A message's rolls are what a dice animation throws, and in a private mode each takes a box.
const MOST_ROLLS_ATTACHED = 10;
// Dice So Nice never answers for dice that it does not throw, as in a tab that is hidden.
const LONGEST_THROW_MS = 6000;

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
 * Posts in the GM's own roll mode, which version 14 calls the message mode, unless a player acted.
 * It ends when the dice have come to rest, so that no bar tells the result first.
 * @param {string} alias
 * @param {string} content
 * @param {Roll[]} [rolls]
 * @param {boolean} [isForAll]
 */
async function say(alias, content, rolls = [], isForAll = false) {
  const message = { speaker: { alias }, content, rolls: rolls.slice(0, MOST_ROLLS_ATTACHED) };
  if (!isForAll) applyMode(message);
  const id = (await ChatMessage.create(message))?.id;
  const thrown = id && rolls.length && /** @type {DiceSoNice} */ (game).dice3d?.waitFor3DAnimationByMessageID(id);
  if (thrown) await Promise.race([thrown, new Promise((resolve) => setTimeout(resolve, LONGEST_THROW_MS))]);
}

/** @param {ChatMessage.CreateData} message */
function applyMode(message) {
  if (game.release.generation >= 14) /** @type {ChatMessage14} */ (ChatMessage).applyMode(message);
  else ChatMessage.applyRollMode(message, "roll");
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
 * An entry's public card, if it has one.
 * @param {Store} store
 * @param {Post} entry
 * @param {Roll[]} [rolls]
 * @param {boolean} [isForAll]
 */
export async function postCard({ system }, entry, rolls = [], isForAll = false) {
  if (entry.public) await say(system.name, cardHtml(entry.public), rolls, isForAll);
}

/**
 * At most one whisper, with an entry's secrets, its buttons and any reminder.
 * @param {Store} store
 * @param {Post} entry
 * @param {string} [reminder]
 */
export async function postSecrets({ system, tag, keepsSecrets }, { title, gm, offers = [] }, reminder = "") {
  if (!gm && !offers.length && !reminder) return;
  /** @param {Kept} secret */
  const shown = async (secret) => (keepsSecrets ? placeholderFor(secret) : keptHtml(secret));
  const parts = [gm ? await shown(gm) : cardHtml({ title }), offerButtons(offers, tag)];
  await whisper(system.name, parts.join("") + (reminder && (await shown({ reminder }))));
}
