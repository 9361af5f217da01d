// Reads what happens at the table without a command: the turn tracker, and a sheet's rolls.

import { isObject } from "../engine/data.js";

const DAMAGE_FIELD = /\{\{\s*(?:dmg\d?|damage|hldmg|globaldamage)=\$\[\[\d+\]\]/g;

/**
 * The tracker has no rounds, so GMs add an entry called Round that goes up by 1. Null with none.
 * @param {string} turnOrder
 */
export function trackedRound(turnOrder) {
  /** @type {{ id: string, custom?: string, formula?: string, pr: string }[]} */
  const turns = JSON.parse(turnOrder || "[]");
  const counter = turns.find(
    (it) => isObject(it) && it.id === "-1" && Number(it.formula) === 1 && /round/i.test(String(it.custom)),
  );
  return counter ? Number(counter.pr) : null;
}

export const isTrackingRounds = () =>
  Boolean(Campaign().get("initiativepage")) && trackedRound(Campaign().get("turnorder")) !== null;

/**
 * The total of the damage fields in a sheet's roll template, or 0.
 * @param {Roll20Message} message
 */
export function damageRolled({ rolltemplate, content, inlinerolls = [] }) {
  const fields = (rolltemplate && content.match(DAMAGE_FIELD)) || [];
  const rolls = fields.map((field) => inlinerolls[parseInt(field.split("[[")[1], 10)]);
  return rolls.reduce((sum, roll) => sum + (roll ? roll.results.total : 0), 0);
}
