// The experience that a battle has earned, which the GM hands to the party.

import { Stop } from "../engine/values.js";
import { isDnd5e, playerCharacters, XP_PATH } from "./dnd5e.js";
import { checkOwner } from "./documents.js";

/** @import { Engine } from "../engine/engine.js" */
/** @import { Change, Notes } from "./types.js" */

/**
 * The battle's `xp`, less what has been awarded since it began.
 * @param {Engine} engine
 * @param {Notes} notes
 */
export function xpDue(engine, { starts, awards }) {
  const earned = isDnd5e() && engine.battleIn(engine.roster())?.unit.xp;
  const since = Object.entries(awards).filter(([id]) => Number(id) > (starts.at(-1) ?? 0));
  return Number.isInteger(earned) ? since.reduce((left, [, xp]) => left - xp, earned) : 0;
}

/**
 * Each character gets an equal share, rounded down. It is a loss below zero, so Undo takes it back.
 * @param {Engine} engine
 * @param {Notes} notes
 * @returns {Change}
 */
export function awardXp(engine, notes) {
  const [xp, party] = [xpDue(engine, notes), playerCharacters()];
  if (xp <= 0) throw new Stop("refused", "That XP has been awarded already.");
  if (!party.length) throw new Stop("refused", "This world has no party, and no character that a player owns.");
  party.forEach(checkOwner);
  const share = Math.floor(xp / party.length);
  const says = `${share} XP each: ${party.map(({ name }) => name).join(", ")}.`;
  const entry = engine.commit({}, { public: { title: "XP awarded", inputs: [], says, lines: [] } });
  notes.awards[entry.id] = xp;
  notes.losses[entry.id] = party.map(({ uuid }) => ({ uuid, path: XP_PATH, lost: -share }));
  return { entry, losses: notes.losses[entry.id] };
}
