// From what was pressed to a form.

import { Stop } from "../engine/values.js";
import { tableForm } from "./roll-tables.js";

/** @import { Engine } from "../engine/engine.js" */
/** @import { HostForm } from "../engine/types.js" */
/** @import { Answers, FormRequest, RollTable } from "./types.js" */

/** The id of the button that opens it. @param {FormRequest} request */
export const openerOf = ({ kind, name }) => `${kind === "edit" ? "edit" : kind === "table" ? "roll" : "do"}-${name}`;

/** @param {Engine} engine @param {FormRequest} request @param {RollTable[]} tables */
export function formFor(engine, { kind, name }, tables) {
  const table = tables.find((it) => kind === "table" && it.name === name);
  if (table?.dice) return tableForm(engine, table, table.dice);
  return kind === "edit" ? engine.editor(name) : engine.form(name);
}

/**
 * Picks a unit for one input, and gives the answers that did so. Whether it is on offer can depend
 * on a choice above it, as whom a hero can strike depends on the hero.
 * @param {HostForm} form
 * @param {string} input
 * @param {string} key
 */
export function answersToPick(form, input, key) {
  if (input === "battle") return [];
  const controls = () => form.read().sections.flat();
  const shown = controls();
  // If those above leave it nothing to choose, the form ends with a note in its place.
  const place = shown.findIndex(({ name }) => name === input);
  const above = shown.slice(0, place);
  /** @type {Answers[]} */
  const ways = [[]];
  for (const { name, value, options = [] } of above) {
    // The last way for each control puts it back.
    for (const each of [...options.map(([it]) => it), value]) ways.push([[name, each]]);
  }
  for (const way of ways) {
    way.push([input, key]);
    for (const answer of way) form.answer(...answer);
    if (controls().some(({ name, value }) => name === input && value === key)) return way;
  }
  throw new Stop("refused", `${form.title}: that one cannot be picked now.`);
}
