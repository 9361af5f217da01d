// The start of a battle, from a form or from an encounter, in the shape of an action.

import { fromPairs } from "./data.js";
import { barOf } from "./panel.js";
import { Roster } from "./roster.js";
import { Stop } from "./values.js";

/** @import { Battle, Encounter, Field, SavedUnits, System, Unit, Values } from "./types.js" */

/** It is asked only if play has worn some unit down. @type {Field} */
const RESTORE = {
  name: "at_full_strength",
  label: "Start everyone at full strength",
  about: "Otherwise each is as its last battle left it.",
  type: "bool",
  default: false,
};

/** No procedure has a hyphen in its name. @param {Encounter} encounter */
export const nameOfStart = (encounter) => `encounter-${encounter.id}`;

/** @param {System} system @param {Battle} battle @param {Roster} roster */
export function battleStart(system, { name, about }, roster) {
  const { title, fields } = system.kinds[name];
  const isAnyDestroyed = [...roster.saved.keys()].some((key) => isDestroyed(roster.unit(key)));
  const given = fields.filter((field) => !field.role).slice(1);
  return { name, title, about, inputs: isAnyDestroyed ? [...given, RESTORE] : given };
}

/** @param {System} system @param {Encounter} encounter @param {Roster} roster */
export function encounterStart(system, encounter, roster) {
  const { name, description } = encounter.entries;
  const about = description || system.kinds[encounter.battle].title;
  const inputs = encounter.built.some((key) => roster.saved.has(key)) ? [RESTORE] : [];
  return { name: nameOfStart(encounter), title: name, about, inputs };
}

/**
 * The battle's given fields, and a roster that holds their units, restored if the GM asked.
 * @param {System} system
 * @param {SavedUnits} units
 * @param {{ roster: Roster, encounter?: Encounter }} prepared
 * @param {Values} entered
 */
export function setUp(system, units, { roster, encounter }, entered) {
  const given = encounter ? encounter.entries : roster.encode(Object.assign({}, entered));
  // Units that were typed into the form are in no save yet.
  const all = Object.assign({}, encounter ? units : roster.savedWith(entered), encounter && encounter.made);
  const restored = !entered[RESTORE.name]
    ? []
    : encounter
      ? encounter.built
      : roster.reach(entered).map((it) => roster.keyOf(it));
  const kept = Object.entries(all).filter(([key]) => Roster.isMade(key) || !restored.includes(key));
  const fresh = Object.assign(new Roster(system, fromPairs(kept)), { tag: "battle-" });
  const values = fresh.decode(given);
  for (const unit of fresh.reach(values)) {
    const key = fresh.keyOf(unit);
    if (Roster.isMade(key) && restored.includes(key)) fresh.reset(unit);
    if (isDestroyed(unit) && key in units && !restored.includes(key)) {
      throw new Stop("refused", `${unit.name} was destroyed. Tick “${RESTORE.label}”, or leave it out.`);
    }
  }
  return { roster: fresh, values };
}

/** @param {Unit | undefined} unit */
export function isDestroyed(unit) {
  const bar = unit && barOf(unit);
  return Boolean(bar && bar.value <= 0 && bar.max !== 0);
}
