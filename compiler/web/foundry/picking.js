// Fills an action's inputs from tokens, and finds the actions that one unit can take part in.

import { Stop, UNIT } from "../engine/values.js";
import { unique, unitsInBattle } from "./tokens.js";

/** @import { Engine } from "../engine/engine.js" */
/** @import { Action, Data, Field } from "../engine/types.js" */
/** @import { Controller } from "./controller.js" */
/** @import { Notes, Picked, UnitAction } from "./types.js" */

/**
 * The selected tokens, and then the targeted ones.
 * @returns {Picked[][]}
 */
export function pickedTokens() {
  const selected = (canvas.tokens?.controlled ?? []).map((token) => token.document);
  const targeted = [...game.user.targets].map((token) => token.document);
  return [selected, targeted.filter((token) => !selected.includes(token))];
}

/**
 * Entries for the inputs that take units. With more tokens than inputs, the GM is asked.
 * @param {Controller} controller
 * @param {Engine} engine
 * @param {Notes} notes
 * @param {Field[]} inputs
 * @param {Picked[][]} picked
 */
export function entriesFromTokens({ tokens, externals }, engine, notes, inputs, picked) {
  /** @param {string} kind @param {Picked} token */
  function keyOf(kind, { actor, name }) {
    const key = actor && tokens.keyOfActor(actor);
    if (key) return engine.unit(key).kind === kind ? key : null;
    return actor && externals.keyOf(engine, notes, { kind, actor }, name);
  }
  /** @type {Record<string, Data>} */
  const entries = {};
  for (const kind of Object.keys(tokens.game.kinds)) {
    const fields = inputs.filter((it) => it.type === "unit" && it.of === kind);
    if (!fields.length) continue;
    const room = fields.some((it) => it.items) ? Infinity : fields.length;
    /** @type {string[]} */
    let keys = [];
    for (const group of picked) {
      const all = unique([...keys, ...group.map((token) => keyOf(kind, token)).filter((key) => key !== null)]);
      if (all.length > room) break;
      keys = all;
    }
    for (const { name, items } of fields) {
      if (keys.length) entries[name] = items ? keys.splice(0) : keys.shift();
    }
  }
  return entries;
}

/**
 * Why the rules may refuse a token, where they offer only certain units. It is blank if all are in the battle.
 * @param {Engine} engine
 * @param {Field[]} inputs
 * @param {Record<string, Data>} entries
 */
export function absenceIn(engine, inputs, entries) {
  const present = unitsInBattle(engine).map((it) => it[UNIT].key);
  const absent = inputs
    .flatMap(({ name, from }) => (from && entries[name]) || [])
    .find((key) => present.length && !present.includes(key));
  return absent ? `${engine.unit(absent).name} is not in this battle, and must first be added to it.` : "";
}

/**
 * The answer that picks one of the GM's own actors for an action, if they are in the battle.
 * @param {Controller} controller
 * @param {Engine} engine
 * @param {string} action
 * @param {Actor.Implementation} actor
 * @returns {Promise<Record<string, string>>}
 */
export async function answersNaming({ externals }, engine, action, actor) {
  const { inputs } = engine.prepare(action).action;
  for (const { key, kind } of unitsInBattle(engine).map((it) => it[UNIT])) {
    const input = inputs.find((it) => it.type === "unit" && it.of === kind.name && !it.items);
    if (input && (await externals.find(key))?.actor.uuid === actor.uuid) return { [input.name]: key };
  }
  return {};
}

/**
 * What an input may be can depend on a choice above it, as a target does on who strikes. This gives
 * the first such choice that allows the `given` entry if the usual one does not, or null if none does.
 * @param {Engine} engine
 * @param {Action | string} action
 * @param {Record<string, Data>} given
 */
export function answersFor(engine, action, given) {
  const [[name, key] = []] = Object.entries(given);
  if (!name) return {};
  const form = engine.form(action);
  const controls = () => form.read().sections.flat();
  const isAllowed = () => controls().some((it) => it.name === name && it.options?.some(([value]) => value === key));
  if (isAllowed()) return {};
  const [first] = controls();
  for (const [value] of (first?.name !== name && first?.options) || []) {
    form.answer(first.name, value);
    if (isAllowed()) return { [first.name]: value };
  }
  return null;
}

/**
 * Those of the `named` actions that are legal now, and can take this unit or a unit of the battle
 * that holds it.
 * @param {Engine} engine
 * @param {string} key
 * @param {string[]} [named]
 * @returns {UnitAction[]}
 */
export function actionsFor(engine, key, named) {
  const holders = unitsInBattle(engine).filter((it) => Object.values(it).some((held) => held[UNIT]?.key === key));
  const candidates = [engine.roster().need(key), ...holders].map((it) => it[UNIT]);
  const legal = engine.menu().actions.map(({ name }) => name);
  return (named?.filter((name) => legal.includes(name)) ?? legal).flatMap((name) => {
    const { inputs, title, about } = engine.prepare(name).action;
    const givens = inputs
      .filter((it) => it.type === "unit" && !it.items && it.name !== "battle")
      .flatMap((input) =>
        candidates.filter(({ kind }) => kind.name === input.of).map((it) => ({ [input.name]: it.key })),
      );
    const given = givens.slice(0, 1).find((it) => canTake(engine, name, it));
    return given ? [{ name, title, about, given }] : [];
  });
}

/**
 * For a unit that is not in the battle, the legal actions that take any number of its kind.
 * @param {Engine} engine
 * @param {string} key
 * @returns {UnitAction[]}
 */
export function arrivalsFor(engine, key) {
  if (unitsInBattle(engine).some((it) => it[UNIT].key === key)) return [];
  const { kind } = engine.unit(key);
  return engine.menu().actions.flatMap((item) => {
    const input = engine.prepare(item.name).action.inputs.find((it) => it.items && it.of === kind && !it.from);
    return input ? [{ ...item, given: { [input.name]: [key] } }] : [];
  });
}

/** @param {Engine} engine @param {string} action @param {Record<string, Data>} given */
function canTake(engine, action, given) {
  try {
    return answersFor(engine, action, given) !== null;
  } catch (error) {
    if (error instanceof Stop) return false;
    throw error;
  }
}
