// Chat has no dialog. A short form is asked by the queries in one button. Any other is a card with
// a button for each control, which asks one query and posts the card again.

import { flat, has } from "../engine/data.js";
import { UNIT } from "../engine/values.js";
import { dropdownQuery, textQuery, writeCommand } from "./command.js";
import { button, hint, part, row, together } from "./html.js";

/** @import { Engine } from "../engine/engine.js" */
/** @import { Choice, Control, FormReading, HostForm, MenuItem } from "../engine/types.js" */
/** @import { Answer } from "./types.js" */

const MOST_QUERIES = 4;
/** @type {Choice[]} */
const YES_OR_NO = [
  ["false", "No"],
  ["true", "Yes"],
];

/** @param {Control} control */
const optionsOf = ({ kind, options }) => (kind === "check" ? YES_OR_NO : options);
/** @param {FormReading} formReading */
const controlsOf = ({ sections }) => flat(sections);

/** A formula takes a second argument only if it reads a field. @param {unknown} it */
const readsAnswers = (it) => it instanceof Function && it.length > 1;

/** @param {Control} control */
function query(control) {
  const { name, kind, value, example } = control;
  const options = optionsOf(control);
  let prompt = control.label;
  if (options) return `--${name} ${dropdownQuery(prompt, options, value)}`;
  if (kind === "number") prompt += example ? ` (${example})` : "";
  else if (example) prompt += " (with spaces between)";
  return `--${name} ${textQuery(prompt, example ? value.replace(/,/g, "") : value)}`;
}

/**
 * Reads a form with a command's answers, and keeps those that still stand. A form passes over a
 * choice that is not on offer, but here that means an old button, and must not be guessed at.
 * @param {HostForm} form
 * @param {Answer[]} answers
 */
export function readAnswers(form, answers) {
  for (const [name, text] of answers) form.answer(name, text);
  const reading = form.read();
  const controls = controlsOf(reading);
  const given = new Map(answers);
  /** @param {Control} it */
  const isKept = (it) =>
    given.get(it.name) === it.value && (it.kind !== "check" || YES_OR_NO.some(([value]) => value === it.value));
  /** @type {Answer[]} */
  const kept = controls.filter(isKept).map((it) => [it.name, it.value]);
  const lost = [...given.keys()].find((name) => given.get(name) && !new Map(kept).has(name));
  const { label } = controls.find((it) => it.name === lost) || {};
  const stale = label ? `${label}: that choice is not on offer now.` : `Nothing asks for ${lost}.`;
  return {
    controls,
    kept,
    stale: lost === undefined ? "" : stale,
    problem: reading.problem ? reading.problem.message : "",
  };
}

/**
 * The queries that ask for all of an action, or null if it needs a card.
 * @param {Engine} engine
 * @param {string} name
 */
function queriesFor(engine, name) {
  const { action, roster, known } = engine.prepare(name);
  const { sections } = engine.form(name).read();
  const present = known.battle ? roster.reach(known.battle) : [];
  const fields = action.inputs.filter((field) => !has(known, field.name));
  const asked = [];
  const kinds = new Set();
  for (const [place, field] of fields.entries()) {
    const [control, ...more] = sections[place];
    if (control && control.isMinor) continue;
    if (field.type === "unit" && !field.from && has(field, "default")) {
      // The selected tokens or the default will do, unless one must be picked from several.
      const rivals = present.filter((unit) => unit[UNIT].kind.name === field.of);
      if (field.items ? typeof field.default === "function" : rivals.length === 1) continue;
    }
    // All the queries are written before any is answered, so none can follow from another.
    // A list of units does, as it leaves out the one of its kind that was picked before it.
    const limits = [field.from, field.default, field.min, field.max];
    const follows = asked.length && limits.some(readsAnswers);
    const isSecond = field.type === "unit" && !field.from && kinds.has(field.of);
    if (follows || isSecond || more.length || !control || control.name !== field.name) return null;
    asked.push(control);
    if (field.type === "unit") kinds.add(field.of);
  }
  // Roll20 asks a prompt only once.
  const isRepeated = new Set(asked.map((it) => it.label)).size < asked.length;
  return asked.length > MOST_QUERIES || isRepeated ? null : asked.map(query);
}

/**
 * An action's button. If that runs it at once, a second one opens its card.
 * @param {Engine} engine
 * @param {MenuItem} menuItem
 * @param {boolean} isMain
 */
export function actionButton(engine, { name, title }, isMain) {
  /** @param {string} verb */
  const command = (verb) => writeCommand([verb, engine.system.id, name]);
  const queries = queriesFor(engine, name);
  if (!queries) return button(`${title}…`, command("form"), isMain);
  const quick = button(title, [command("do"), ...queries].join(" "), isMain);
  const { action, known } = engine.prepare(name);
  const isAllAsked = queries.length === action.inputs.filter((it) => !has(known, it.name)).length;
  return isAllAsked ? quick : together(quick, button("…", command("form")));
}

/**
 * A row for each control, whose button sends `words` with one answer changed.
 * @param {{ controls: Control[], kept: Answer[] }} form
 * @param {string[]} words
 */
export function controlRows({ controls, kept }, words) {
  /** @param {Control} control */
  const rowFor = (control) => {
    const { kind, name, label, value, about, depth } = control;
    const named = part("control", `${"› ".repeat(depth)}${label}`);
    if (kind === "note") return row(named, part("hint", value));
    const others = kept.filter(([other]) => other !== name && !other.startsWith(`${name}-`));
    const [, shown = value] = (optionsOf(control) || []).find(([it]) => it === value) || [];
    const command = `${writeCommand(words, others)} ${query(control)}`;
    return row(named, button(shown || "Enter…", command), hint(about));
  };
  return controls.map(rowFor).join("");
}
