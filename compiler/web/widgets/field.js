// Draws the widgets of engine/display.js, for widgets.css to style. It adds no listener: a host
// listens for clicks on the whole field, and asks `pressIn` what one means.

import { withCommas } from "../engine/values.js";
import { emblem } from "./emblem.js";
import { h } from "./tags.js";

/** @import { Widget } from "../engine/types.js" */
/** @import { Child, FieldHost, Tag } from "./types.js" */
/** @typedef {Widget & { value: number, max: number }} Gauge */
/** @typedef {FieldHost & { lines: Widget[] }} Context */
/** @typedef {{ tap?: [action: string, input: string, key: string], set?: [key: string, field: string, value: number], edit?: string, isAtOnce?: boolean }} Press */

// Past this many, pips and stages are too small to count.
const MOST_MARKS = 24;
const LOOKS = ["Gone", "Nearly gone", "Battered", "Worn", "Sound"];

/** A word for a bar that is shown roughly. @param {Widget} it */
export const lookOf = ({ value }) => LOOKS[Number(value)];
/** @param {Press} press */
const pressed = (press) => ({ type: "button", "data-press": JSON.stringify(press) });
/** @param {number} count */
const upTo = (count) => Array.from({ length: count }, (_, at) => at + 1);

/** @param {Widget} it @param {...Child} children */
const frame = ({ kind, isSecret }, ...children) =>
  h("div", { class: `wx-${kind}${isSecret ? " wx-secret" : ""}`, title: isSecret && "GM only" }, children);
/** @param {Widget} it @param {Child} [figure] */
const caption = ({ label }, figure) => h("div", { class: "wx-caption" }, h("span", {}, label), figure);
/** @param {Widget} it */
const figureOf = ({ value, max }) =>
  h("span", {}, h("b", {}, withCommas(value)), max !== undefined && ` of ${withCommas(max)}`);

/** @param {Widget} it */
function bar(it) {
  const { value, max } = /** @type {Gauge} */ (it);
  const share = max > 0 ? Math.max(0, Math.min(1, value / max)) : 0;
  const level = share > 0.5 ? "high" : share > 0.25 ? "middle" : "low";
  return frame(
    { ...it, kind: "bar" },
    it.isRough ? caption({ ...it, label: "" }, h("b", {}, lookOf(it))) : caption(it, figureOf(it)),
    h("div", { class: "wx-gauge" }, h("i", { class: `wx-${level}`, style: `width: ${Math.round(100 * share)}%` })),
  );
}

/** @param {Widget} it @param {Context} context */
function pips(it, { actions }) {
  const { value, max = value, label, edits } = /** @type {Gauge} */ (it);
  const count = Math.max(value, max);
  if (count > MOST_MARKS) return it.max ? bar(it) : frame(it, caption(it, figureOf(it)));
  /** A tap on the last full pip empties it. @param {number} place */
  function pip(place) {
    const [look, next] = [{ class: place <= value ? "wx-on" : undefined }, place === value ? place - 1 : place];
    if (!actions || !edits) return h("i", look);
    return h("button", { ...look, ...pressed({ set: [...edits, next] }), "aria-label": `${label}: set to ${next}` });
  }
  return frame(it, caption(it, figureOf(it)), h("div", { class: "wx-marks" }, upTo(count).map(pip)));
}

/** @param {Widget} it */
function track(it) {
  const { value, max } = /** @type {Gauge} */ (it);
  if (!it.items && max > MOST_MARKS) return bar(it);
  const stages = it.items ?? upTo(max).map(String);
  const steps = stages.map((text, at) => h("li", { class: at < value ? "wx-on" : undefined }, text));
  return frame(it, caption(it, figureOf({ ...it, max: stages.length })), h("ol", {}, steps));
}

/** @param {Widget} it */
function dice(it) {
  const faces = (it.items ?? []).map((text) => h("b", {}, text));
  return faces.length > 0 && frame(it, caption(it), h("div", { class: "wx-marks" }, faces));
}

/** @param {Widget} it @param {Context} context */
function card(it, context) {
  const { key = "", label, tap, parts = [] } = it;
  const { actions, pictureOf, lines } = context;
  const isTappable = tap && actions?.includes(tap[0]);
  const picture = pictureOf?.(key);
  const isDown = parts.find(({ kind }) => kind === "bar")?.value === 0;
  const own = lines
    .filter((line) => line.key === key)
    .map((line) => h("span", { class: "wx-line", "data-to": line.to }, line.label));
  const edit = { ...pressed({ edit: key }), class: "wx-edit", "aria-label": `Edit ${label}`, title: "Edit" };
  return h(
    "article",
    { key, class: `wx-card${isDown ? " wx-down" : ""}${it.isSecret ? " wx-secret" : ""}`, "data-card-of": key },
    h(
      "header",
      {},
      h("img", { src: picture ?? emblem(label), alt: "", class: picture && "wx-picture" }),
      isTappable ? h("button", { class: "wx-name", ...pressed({ tap }) }, label) : h("b", { class: "wx-name" }, label),
      actions && h("button", edit, "✎"),
    ),
    widgets(parts, context),
    own.length > 0 && h("p", { class: "wx-lines" }, own),
  );
}

/** @param {Widget} it @param {Context} context */
const button = ({ label, tap }, { actions }) =>
  tap && actions?.includes(tap[0]) && h("button", { class: "wx-button", ...pressed({ tap, isAtOnce: true }) }, label);

/** @param {Widget} it @param {Context} context @returns {Child} */
function group(it, context) {
  const parts = widgets(it.parts ?? [], context);
  const title = it.label && h("h3", {}, it.label);
  return parts.length > 0 && h("section", { class: "wx-group" }, title, h("div", { class: "wx-parts" }, parts));
}

/** A line is drawn on the card that it starts from. @type {Record<Widget["kind"], (it: Widget, context: Context) => Child>} */
const DRAW = {
  group,
  card,
  button,
  bar,
  pips,
  track,
  dice,
  note: (it) => it.label && frame(it, it.label),
  line: () => null,
};

/** @param {Widget[]} all @param {Context} context @returns {Child[]} */
const widgets = (all, context) => all.map((it) => DRAW[it.kind](it, context)).filter(Boolean);
/** @param {Widget[]} all @returns {Widget[]} */
const linesIn = (all) => all.flatMap((it) => (it.kind === "line" ? [it] : linesIn(it.parts ?? [])));

/**
 * The outermost groups face each other, below whatever is in none of them.
 * @param {Widget[]} all
 * @param {FieldHost} [host]
 * @returns {Tag}
 */
export function fieldView(all, host = {}) {
  const context = { ...host, lines: linesIn(all) };
  const [sides, loose] = [true, false].map((isSide) => all.filter(({ kind }) => (kind === "group") === isSide));
  return h(
    "div",
    { class: "wx-field" },
    h("div", { class: "wx-parts" }, widgets(loose, context)),
    h("div", { class: "wx-sides" }, h("canvas", { "aria-hidden": "true" }), widgets(sides, context)),
  );
}

/**
 * What a click in the field asks for, if anything. The whole of a card stands for its name.
 * @param {Event} event
 * @returns {Press}
 */
export function pressIn(event) {
  const target = /** @type {Element} */ (event.target);
  const button = target.closest("[data-press]") ?? target.closest(".wx-card")?.querySelector("button.wx-name");
  return JSON.parse(button?.getAttribute("data-press") ?? "{}");
}
