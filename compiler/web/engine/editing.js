// Changes to one unit that no rule makes: by hand, by damage that was offered, or from a token.
// Hosts reach them through the engine.

import { builtins } from "./builtins.js";
import { plainCard, plainLine } from "./card.js";
import { fromPairs, has, isSameData, named } from "./data.js";
import { Form, hostForm } from "./form.js";
import { checkEntry } from "./inputs.js";
import { labelOf } from "./labels.js";
import { barOf } from "./panel.js";
import { withStraysNoted } from "./ranges.js";
import { Roster } from "./roster.js";
import { evaluate, Run } from "./run.js";
import { inWords, Stop, UNIT } from "./values.js";

/** @import { Engine } from "./engine.js" */
/** @import { Data, Field, Offer, Unit } from "./types.js" */

const LONGEST_NAME = 200;
/** No field's name has a capital. @type {Field} */
const REMOVE = { name: "Delete", label: "Delete it", about: "Undo brings it back.", type: "bool", default: false };

/** @param {Unit} unit */
const neededBar = (unit) => barOf(unit) || Stop.refuse(`${unit.name} has no bar.`);

/**
 * Logs what `work` does to a unit's state. Only what `says` something is told to players.
 * @param {Engine} engine
 * @param {string} key
 * @param {string} title
 * @param {(unit: Unit, roster: Roster) => void} work
 * @param {{ says?: string, applies?: string | null }} [options]
 */
function change(engine, key, title, work, { says = "", applies = null } = {}) {
  const roster = engine.draft();
  const unit = roster.need(key);
  const was = Object.assign({}, unit);
  work(unit, roster);
  const changed = unit[UNIT].kind.fields.filter(
    ({ name }) => !isSameData(roster.encode(was[name]), roster.encode(unit[name])),
  );
  if (!changed.length && !says) return null;
  const lines = changed
    .filter((field) => field.show !== "sealed" && field.type !== "other")
    .map((it) => plainLine(labelOf(it, unit), `${inWords(was[it.name])} → ${inWords(unit[it.name])}`));
  const gm = plainCard(title, says ? "" : unit.name, lines);
  const cards = says ? { public: plainCard(title, says), gm: lines.length ? gm : null } : { gm };
  return engine.commit({ units: roster.savedWith(unit) }, Object.assign(cards, { applies }));
}

/** @param {Engine} engine @param {Offer} offer @param {number} damage */
export function takeOffer(engine, offer, damage) {
  if (!Number.isInteger(damage)) throw new Stop("input", "Damage needs a whole number.");
  /** @param {Unit} unit */
  const lower = (unit) => {
    const { field, value } = neededBar(unit);
    unit[field] = Math.max(0, value - damage);
  };
  const says = `${offer.name} takes ${damage} ${offer.type && `${offer.type} `}damage.`;
  return change(engine, offer.unit, "Damage", lower, { says, applies: offer.id });
}

/** @param {Engine} engine @param {string} key @param {Record<string, Data>} entries */
export function editUnit(engine, key, entries) {
  return change(engine, key, "Changed by hand", (unit, roster) => {
    for (const name of Object.keys(entries)) {
      const field = named(unit[UNIT].kind.fields, name);
      if (!field || !field.changes) Stop.refuse(`${unit.name} has no state called ${name}.`);
      unit[name] = checkEntry(engine.system, field, roster.entry(field, entries[name]), unit);
    }
  });
}

/** @param {Engine} engine @param {string} key @param {number} value */
export function editUnitBar(engine, key, value) {
  const unit = engine.roster().need(key);
  const bar = neededBar(unit);
  const { min = -Infinity, max = Infinity } = named(unit[UNIT].kind.fields, bar.field) || {};
  const within = builtins.clamp(value, evaluate(min, unit), evaluate(max, unit));
  return value === bar.value ? null : editUnit(engine, key, { [bar.field]: within });
}

/** @param {Engine} engine @param {string} key */
export function unitEditor(engine, key) {
  /** @param {Field} field */
  const isList = ({ type, items, role }) => Roster.isBattles(key) && type === "unit" && items && !role;
  /** A battle's own lists of units can be edited, to add one or withdraw it. @param {Field} field */
  const isEditable = (field) =>
    field.changes &&
    field.show !== "sealed" &&
    field.name !== "phase" &&
    (isList(field) || !["other", "unit"].includes(field.type));
  const form = new Form({ title: engine.roster().need(key).name, about: "", inputs: [] }, { isBrief: true });
  const read = () => {
    const roster = engine.roster();
    const unit = roster.need(key);
    const { fields } = unit[UNIT].kind;
    const asked = [...fields.filter(isEditable), Object.assign({}, fields[0], { quiet: true, about: "" })];
    form.action.inputs = asked.map((it) => Object.assign({}, it, { default: unit[it.name] }));
    if (canRemove(roster, key)) form.action.inputs.push(REMOVE);
    const others = fields.filter((field) => !named(asked, field.name));
    return form.read(roster, [], { known: fromPairs(others.map(({ name }) => [name, unit[name]])) });
  };
  return hostForm(form, read, ({ entered }) => {
    if (entered[REMOVE.name]) return remove(engine, key);
    if (has(entered, "name")) {
      const roster = engine.roster();
      entered.name = entered.name.trim().slice(0, LONGEST_NAME);
      const fault = roster.faultInName(roster.need(key)[UNIT].kind, entered.name, key);
      if (fault) Stop.refuse(fault);
    }
    return change(engine, key, "Changed by hand", (unit) => Object.assign(unit, entered));
  });
}

/**
 * Whether a unit was typed in, and is neither in the battle nor a part of another.
 * @param {Roster} roster
 * @param {string} key
 */
function canRemove(roster, key) {
  const others = [...roster.saved.keys()].filter((other) => other !== key);
  const held = roster.reach(others.map((other) => roster.unit(other)));
  return /\+\d+$/.test(key) && !held.some((it) => it[UNIT].key === key);
}

/** @param {Engine} engine @param {string} key */
function remove(engine, key) {
  const units = fromPairs(Object.entries(engine.save.units).filter(([other]) => other !== key));
  return engine.commit({ units }, { gm: plainCard("Deleted", engine.roster().need(key).name) });
}

/** @param {Engine} engine @param {string} key */
export function resetUnit(engine, key) {
  if (Roster.isBattles(key)) Stop.refuse("What a battle made cannot start afresh. Start another battle.");
  return change(engine, key, "Started afresh", (unit, roster) => roster.reset(unit));
}

/** @param {Engine} engine @param {string} kindName @param {string} tokenId @param {Record<string, Data>} readings */
export function takeTokenReadings(engine, kindName, tokenId, readings) {
  const roster = engine.roster();
  const kind = engine.system.kinds[kindName];
  const key = `${kind.name}+token-${encodeURIComponent(tokenId)}`;
  const read = roster.entries(kind.fields, readings);
  const old = roster.unit(key);
  const kept = kind.fields.filter((field) => field.role !== "derived");
  const played = old && fromPairs(kept.map(({ name }) => [name, old[name]]));
  const given = Object.assign({}, kind.token && kind.token.assumes, played, read);
  const missing = kind.fields.find((field) => !has(given, field.name) && !has(field, "default"));
  if (missing) {
    throw new Stop("input", `${missing.label} cannot be read from ${given.name || "the token"}.`);
  }
  const unit = new Run().make(kind, given);
  unit[UNIT].key = key;
  const units = roster.savedWith(unit);
  if (!isSameData(units[key], engine.save.units[key])) {
    engine.save = withStraysNoted(engine.system, Object.assign({}, engine.save, { units }));
  }
  return key;
}
