// What the screen asks: an action's inputs, a unit's state, or the dice that were rolled.

import { Engine } from "../engine/engine.js";
import { inWords, ROW } from "../engine/values.js";
import { h } from "../widgets/tags.js";
import { facesIn } from "./dice.js";
import { button } from "./dom.js";

/** @import { Chart, Control, Row } from "../engine/types.js" */
/** @import { GmScreen } from "./controller.js" */
/** @import { Child, ControlEvent, DiceQuestion, OpenForm, Properties, Tag, WantedRoll } from "./types.js" */

const ADD = "Add another…";
const VERBS = { battles: "Start", actions: "Resolve", procedures: "Resolve", table: "Roll", edit: "Change" };

/** Whether it is an item of a list, other than the first. @param {Control} it */
const isFurther = ({ place }) => place !== undefined && place > 1;

/**
 * Options that follow each other under one heading make a group.
 * @param {Control} it
 */
function choices(it) {
  const { options = [], value, place } = it;
  const blank = value ? "Remove" : isFurther(it) ? ADD : "Pick one…";
  /** @type {{ heading?: string, items: Tag[] }[]} */
  const groups = [];
  for (const [key, text, heading] of options) {
    if (!groups.length || groups[0].heading !== heading) groups.unshift({ heading, items: [] });
    groups[0].items.push(h("option", { value: key }, place && !key ? blank : text));
  }
  return groups.reverse().map(({ heading, items }) => (heading ? h("optgroup", { label: heading }, items) : items));
}

/** @param {Control} it @param {GmScreen} screen */
function widget(it, screen) {
  const { kind, name, label, value, min, about, place } = it;
  const aria = {
    "aria-invalid": screen.problem !== "" && it.isAtFault && "true",
    "aria-label": place ? label : undefined,
    "aria-describedby": about && `about-${name}`,
  };
  /** @param {ControlEvent} event */
  const answer = ({ target }) => screen.answer([name, kind === "check" ? String(target.checked) : target.value]);
  /** @param {string} tag @param {Properties} own @param {Child} [children] */
  const make = (tag, own, children) => h(tag, { id: `ask-${name}`, name, ...aria, ...own }, children);
  if (kind === "check") {
    return make("input", { type: "checkbox", checked: value === "true", onchange: answer });
  }
  if (kind === "select") {
    const style = value ? undefined : "blank";
    return make("select", { value, class: style, onchange: answer }, choices(it));
  }
  // A phone's number pad has no minus sign.
  const inputmode = kind === "number" && min !== undefined && min >= 0 ? "numeric" : undefined;
  const placeholder = isFurther(it) ? ADD : it.example;
  const typing = { type: "text", inputmode, placeholder, autocomplete: "off" };
  return make("input", { ...typing, value, oninput: answer });
}

/**
 * While a list of units is empty, one press fills it as an earlier battle had it.
 * @param {Control} it
 * @param {GmScreen} screen
 */
function asBefore({ name, place, value, options = [] }, screen) {
  if (place !== 1 || value || screen.asking?.kind !== "battles") return null;
  const names = new Map(options.map(([key, text]) => [key, text]));
  // The heroes of one battle may be the party of another, but this form's armies are not its allies.
  const controls = screen.asking.form.read().sections.flat();
  const lists = Object.entries(screen.drafts.read().lists)
    .filter(([list]) => !controls.some((it) => it.name === `${list}-1` && it.name !== name))
    .map(([, keys]) => keys)
    .filter((keys) => keys.every((key) => names.has(key)));
  /** @param {string[]} keys */
  const fill = (keys) =>
    screen.answer(
      ...keys.map((key, at) => /** @type {[string, string]} */ ([name.replace(/1$/, String(at + 1)), key])),
    );
  return lists.map((keys) =>
    button(`As before: ${keys.map((key) => names.get(key)).join(", ")}`, () => fill(keys), { class: "small" }),
  );
}

/**
 * The items of a list stand under one label, and one hint.
 * @param {Control} it
 * @param {GmScreen} screen
 */
function control(it, screen) {
  if (it.kind === "note") return h("p", { class: "faint" }, it.value);
  const hint = it.about && h("small", { id: `about-${it.name}` }, it.about);
  return h(
    "div",
    { key: it.name, class: `control ${it.kind}${isFurther(it) ? " further" : ""}`, title: it.depth > 0 && it.about },
    !isFurther(it) && h("label", { for: `ask-${it.name}` }, it.list || it.label),
    it.list ? [hint, widget(it, screen), asBefore(it, screen)] : [widget(it, screen), hint],
  );
}

/**
 * Takes the controls of one depth off `waiting`. A new unit's stand in under its pick list.
 * @param {Control[]} waiting
 * @param {number} depth
 * @param {GmScreen} screen
 * @returns {Tag}
 */
function grid(waiting, depth, screen) {
  const end = waiting.findIndex((it) => it.depth < depth);
  // A unit that holds no list takes one row of a table.
  const isRow = depth > 0 && waiting.slice(0, end === -1 ? undefined : end).every((it) => it.isMinor || !it.list);
  const [major, minor] = /** @type {Child[][]} */ ([[], []]);
  while (waiting[0]?.depth === depth) {
    const [it] = waiting.splice(0, 1);
    const inner = waiting[0]?.depth > depth;
    (it.isMinor ? minor : major).push(control(it, screen), inner && grid(waiting, depth + 1, screen));
  }
  const more = h("div", { class: "controls" }, minor);
  return h(
    "div",
    { class: isRow ? "controls inner row" : depth ? "controls inner" : "controls" },
    major,
    minor.length > 0 && h("details", {}, h("summary", {}, "More settings"), more),
  );
}

/**
 * @param {string} name
 * @param {GmScreen} screen
 * @param {() => void} submit
 * @param {string} title
 * @param {Child} body
 * @param {Child} buttons
 */
function formFrame(name, screen, submit, title, body, buttons) {
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    submit();
  }
  return h(
    "form",
    { key: name, class: "asking", "data-form": name, onsubmit },
    h("h3", {}, title),
    body,
    screen.problem && h("p", { class: "problem", role: "alert" }, screen.problem),
    h(
      "div",
      { class: "buttons" },
      buttons,
      button("Cancel", () => screen.cancel(), { class: "plain" }),
    ),
  );
}

/** @param {string} text */
const main = (text) => h("button", { id: "submit", class: "main" }, text);

/** @param {OpenForm} asking @param {GmScreen} screen */
export function inputsForm(asking, screen) {
  const { kind, name, form, isResumed } = asking;
  const startOver = button("Start over", () => screen.startOver(asking), { class: "small" });
  const body = [
    form.about && h("p", { class: "faint" }, form.about),
    isResumed && h("p", { class: "notice" }, "This is as you left it.", startOver),
    grid(form.read().sections.flat(), 0, screen),
    screen.chances.view(asking),
  ];
  const afresh = kind === "edit" && Engine.canReset(name) && button("Start afresh", () => screen.reset(name));
  return formFrame("inputs", screen, () => screen.submit(asking), form.title, body, [main(VERBS[kind]), afresh]);
}

/** @param {DiceQuestion} question @param {GmScreen} screen */
function numbers(question, screen) {
  const { rolls, text } = question;
  const [{ count, sides }] = rolls;
  const isOne = count === 1 && rolls.length === 1;
  /** @param {ControlEvent} event */
  const oninput = ({ target }) => screen.dice?.type(target.value);
  const hint = isOne ? "What it shows" : "What they show, in order, with spaces between";
  const inputmode = isOne ? "numeric" : undefined;
  const box = { id: "dice", "data-dice": `${count}d${sides}`, inputmode, autocomplete: "off" };
  return h(
    "div",
    { class: "control" },
    h("label", { for: "dice" }, hint),
    h("input", { ...box, type: "text", value: text, oninput }),
  );
}

/** @param {DiceQuestion} question @param {Chart} custom @param {GmScreen} screen */
function symbols({ rolls: [{ count, sides }], text, isDraw }, custom, screen) {
  /** @param {Row} face @param {number} place */
  const face = ({ [ROW]: row }, place) =>
    button(row.label, () => screen.withDice((dice) => dice.add(row.low)), {
      id: place ? undefined : "dice",
      class: "face",
    });
  const sofar = facesIn(text).map((it) => custom.row(Number(it)));
  const hint = isDraw ? "Press the card that you drew." : "Press what each one shows.";
  return [
    h("p", {}, sofar.length ? `So far: ${inWords(sofar)}` : hint),
    h("div", { class: "buttons", "data-dice": `${count}d${sides}` }, custom.rows.map(face)),
  ];
}

/** @param {DiceQuestion} question @param {GmScreen} screen */
export function diceForm(question, screen) {
  const { rolls, isDraw } = question;
  const [{ count, sides, about, custom }] = rolls;
  const all = rolls.reduce((sum, it) => sum + it.count, 0);
  const what = custom
    ? `${count} × ${custom.title}`
    : rolls.every((it) => it.sides === sides)
      ? `${all}d${sides}`
      : `${all} dice`;
  /** @param {WantedRoll} roll */
  const purpose = (roll) => h("li", {}, h("b", {}, `${roll.count}d${roll.sides} `), roll.about);
  const rest = button("Roll the rest for me", () => screen.withDice((dice) => dice.answer(true)), {
    id: "roll-the-rest",
  });
  const enter = () => screen.withDice((dice) => dice.answer());
  const body = [
    rolls.length > 1 ? h("ol", {}, rolls.map(purpose)) : h("p", {}, about),
    custom ? symbols(question, custom, screen) : numbers(question, screen),
  ];
  return formFrame("dice", screen, enter, isDraw ? "Draw a card" : `Roll ${what}`, body, [
    !custom && main("Enter"),
    rest,
  ]);
}
