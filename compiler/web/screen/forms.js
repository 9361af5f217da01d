// What the screen asks: an action's inputs, a unit's state, or the dice that were rolled.

import { inWords, ROW } from "../engine/values.js";
import { button, h } from "./dom.js";

const ADD = "Add another…";

/** Options that follow each other under one heading make a group. */
function choices({ options, value, place }) {
  const blank = value ? "Remove" : place > 1 ? ADD : "Pick one…";
  const groups = [];
  for (const [key, text, heading] of options) {
    if (!groups.length || groups[0].heading !== heading) groups.unshift({ heading, items: [] });
    groups[0].items.push(h("option", { value: key }, place && !key ? blank : text));
  }
  return groups.reverse().map(({ heading, items }) => (heading ? h("optgroup", { label: heading }, items) : items));
}

function widget(it, screen) {
  const { kind, name, label, value, min, about, place } = it;
  const shared = { id: `ask-${name}`, name, "aria-label": place && label };
  shared["aria-describedby"] = about && `about-${name}`;
  const answer = ({ target }) => screen.answer(name, kind === "check" ? String(target.checked) : target.value);
  const make = (tag, own, children) => h(tag, Object.assign(shared, own), children);
  if (kind === "check") {
    return make("input", { type: "checkbox", checked: value === "true", onchange: answer });
  }
  if (kind === "select") {
    const style = value ? undefined : "blank";
    return make("select", { value, class: style, onchange: answer }, choices(it));
  }
  // A phone's number pad has no minus sign.
  const inputmode = kind === "number" && min >= 0 ? "numeric" : undefined;
  const placeholder = place > 1 ? ADD : it.example;
  const typing = { type: "text", inputmode, placeholder, autocomplete: "off" };
  return make("input", Object.assign(typing, { value, oninput: answer }));
}

/** The items of a list stand under one label, and one hint. */
function control(it, screen) {
  if (it.kind === "note") return h("p", { class: "faint" }, it.value);
  const isFurther = it.place > 1;
  const hint = it.about && h("small", { id: `about-${it.name}` }, it.about);
  return h(
    "div",
    { key: it.name, class: `control ${it.kind}${isFurther ? " further" : ""}` },
    !isFurther && h("label", { for: `ask-${it.name}` }, it.list || it.label),
    it.list ? [hint, widget(it, screen)] : [widget(it, screen), hint],
  );
}

/** Takes the controls of one depth off `waiting`. A new unit's stand in under its pick list. */
function grid(waiting, depth, screen) {
  const [major, minor] = [[], []];
  while (waiting.length && waiting[0].depth === depth) {
    const it = waiting.shift();
    const inner = waiting.length > 0 && waiting[0].depth > depth;
    (it.isMinor ? minor : major).push(control(it, screen), inner && grid(waiting, depth + 1, screen));
  }
  const more = h("div", { class: "controls" }, minor);
  return h(
    "div",
    { class: depth ? "controls inner" : "controls" },
    major,
    minor.length > 0 && h("details", {}, h("summary", {}, "More settings"), more),
  );
}

function formFrame(name, screen, submit, title, body, buttons) {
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

const main = (text) => h("button", { id: "submit", class: "main" }, text);

export function inputsForm({ form, verb, resets }, screen) {
  const body = [
    form.about && h("p", { class: "faint" }, form.about),
    grid([].concat(...form.read().sections), 0, screen),
  ];
  const afresh = resets && button("Start afresh", () => screen.reset(resets));
  return formFrame("inputs", screen, () => screen.submit(), form.title, body, [main(verb), afresh]);
}

function numbers({ count, sides, text }, screen) {
  const oninput = ({ target }) => screen.typeDice(target.value);
  const hint = count > 1 ? "What they show, with spaces between" : "What it shows";
  const inputmode = count > 1 ? undefined : "numeric";
  const box = { id: "dice", "data-dice": `${count}d${sides}`, inputmode, autocomplete: "off" };
  return h(
    "div",
    { class: "control" },
    h("label", { for: "dice" }, hint),
    h("input", Object.assign(box, { type: "text", value: text, oninput })),
  );
}

function symbols({ custom, count, sides }, screen) {
  const face = ({ [ROW]: row }, place) =>
    button(row.label, () => screen.pressFace(row.low), { id: place ? undefined : "dice", class: "face" });
  const sofar = screen.dice.typed().map((it) => custom.row(Number(it)));
  return [
    h("p", {}, sofar.length ? `So far: ${inWords(sofar)}` : "Press what each one shows."),
    h("div", { class: "buttons", "data-dice": `${count}d${sides}` }, custom.rows.map(face)),
  ];
}

export function diceForm(question, screen) {
  const { count, sides, about, custom } = question;
  const what = custom ? `${count} × ${custom.title}` : `${count}d${sides}`;
  const rest = button("Roll the rest for me", () => screen.rollTheRest(), { id: "roll-the-rest" });
  const body = [
    h("p", { class: "faint" }, about.filter(Boolean).join(" · ")),
    (custom ? symbols : numbers)(question, screen),
  ];
  return formFrame("dice", screen, () => screen.enterDice(), `Roll ${what}`, body, [!custom && main("Enter"), rest]);
}
