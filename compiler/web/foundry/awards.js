// The experience that a battle has earned, which the GM hands to the party.

import { Roster } from "../engine/roster.js";
import { Stop, UNIT } from "../engine/values.js";
import { isDnd5e, playerCharacters, XP_PATH } from "./dnd5e.js";
import { checkOwner } from "./documents.js";
import { unitsInBattle } from "./tokens.js";

/** @import { Engine } from "../engine/engine.js" */
/** @import { Change, Notes, XpDue } from "./types.js" */

/**
 * The `xp` of the battle, and of each of its own units such as a side, less what has been awarded.
 * @param {Engine} engine
 * @param {Notes} notes
 * @returns {XpDue[]}
 */
export function xpDue(engine, { starts, awards, earners }) {
  const [battle, ...units] = isDnd5e() ? unitsInBattle(engine) : [];
  if (!battle) return [];
  const since = Object.entries(awards).filter(([id]) => Number(id) > (starts.at(-1) ?? 0));
  const dues = [battle, ...units.filter((it) => Roster.isBattles(it[UNIT].key))].map((unit) => {
    const key = unit === battle ? "" : unit[UNIT].key;
    const xp = since.reduce((left, [id, given]) => left - ((earners[id] ?? "") === key ? given : 0), unit.xp);
    return { key, name: key && unit.name, xp };
  });
  return dues.filter(({ xp }) => Number.isInteger(xp) && xp > 0);
}

/**
 * Each character gets an equal share, rounded down. It is a loss below zero, so Undo takes it back.
 * @param {Engine} engine
 * @param {Notes} notes
 * @param {string} earner
 * @returns {Change}
 */
export function awardXp(engine, notes, earner) {
  const [xp, party] = [xpDue(engine, notes).find(({ key }) => key === earner)?.xp, playerCharacters()];
  if (!xp) throw new Stop("refused", "That XP has been awarded already.");
  if (!party.length) throw new Stop("refused", "This world has no party, and no character that a player owns.");
  party.forEach(checkOwner);
  const share = Math.floor(xp / party.length);
  const says = `${share} XP each: ${party.map(({ name }) => name).join(", ")}.`;
  const entry = engine.commit({}, { public: { title: "XP awarded", inputs: [], says, lines: [] } });
  notes.awards[entry.id] = xp;
  notes.earners[entry.id] = earner;
  notes.losses[entry.id] = party.map(({ uuid }) => ({ uuid, path: XP_PATH, lost: -share }));
  return { entry, losses: notes.losses[entry.id] };
}
