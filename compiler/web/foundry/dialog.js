import { dialogHtml, escapeHtml, sectionHtml } from "./html.js";

/** @import { Engine } from "../engine/engine.js" */
/** @import { Action, Control, Data, HostForm } from "../engine/types.js" */

/** @param {string} title @param {string} question */
export const isConfirmed = (title, question) =>
  foundry.applications.api.DialogV2.confirm({ window: { title }, content: `<p>${escapeHtml(question)}</p>` });

/**
 * What an input may be can depend on a choice above it, as a target does on who strikes. This gives
 * the first such choice that allows the `given` entry, if the usual one does not.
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
  const [first] = controls();
  if (!first || first.name === name || isAllowed()) return {};
  for (const [value] of first.options ?? []) {
    form.answer(first.name, value);
    if (isAllowed()) return { [first.name]: value };
  }
  return {};
}

/**
 * One dialog for any number of the engine's forms. It redraws only what an answer has changed, so
 * that typing and tabbing are not disturbed.
 */
export class FormDialog {
  /**
   * The `notes` are what tokens have answered already.
   * @param {HostForm} form
   * @param {{ omit?: string[], notes?: { label: string, value: string }[] }} [options]
   */
  constructor(form, { omit = [], notes = [] } = {}) {
    this.form = form;
    /** @type {Control[][]} */
    this.notes = notes.map((note) => [{ kind: "note", name: "", depth: 0, ...note }]);
    this.parts = [{ form, omit, prefix: "", heading: "" }];
    /** @type {Control[][]} */
    this.drawn = [];
  }

  /**
   * Asks for a unit's state too, under its name.
   * @param {HostForm} form
   * @param {string[]} omit
   */
  add(form, omit) {
    this.parts.push({ form, omit, prefix: `${this.parts.length}:`, heading: form.title });
  }

  sections() {
    /** @type {Control[][]} */
    const asked = this.parts.flatMap(({ form, omit, prefix, heading }) => {
      const sections = form.read().sections.filter(([first]) => !omit.includes(first?.name));
      if (!heading || !sections.length) return sections;
      const tiles = sections.flat().map((it) => ({ ...it, name: prefix + it.name, depth: 1 }));
      return [[{ kind: "heading", name: "", value: "", label: heading, depth: 1 }, ...tiles]];
    });
    return asked.length ? [...this.notes, ...asked] : [];
  }

  /**
   * Takes a control's value, if it is not what was drawn.
   * @param {string} name
   * @param {unknown} value
   */
  take(name, value) {
    const control = this.drawn.flat().find((it) => it.name === name);
    const text = value === null ? "" : String(value);
    if (!control || control.value === text) return;
    control.value = text;
    const { form, prefix } = this.parts[parseInt(name, 10) || 0];
    form.answer(name.slice(prefix.length), text);
  }

  /** @param {HTMLElement} element @param {HTMLInputElement} control */
  onChange(element, { name, type, checked, value }) {
    this.take(name, type === "checkbox" ? checked : value);
    // The change may come from a press of Tab, which has yet to move the focus.
    setTimeout(() => this.redraw(element), 0);
  }

  /** @param {HTMLElement} element */
  redraw(element) {
    /** @param {string} selector */
    const find = (selector) => /** @type {HTMLInputElement | null} */ (element.querySelector(selector));
    const focused = find(":focus");
    const sections = this.sections();
    sections.forEach((controls, place) => {
      const section =
        JSON.stringify(controls) !== JSON.stringify(this.drawn[place]) && find(`[data-section="${place}"]`);
      if (!section) return;
      section.innerHTML = sectionHtml(controls);
      if (!focused || !controls.some((it) => it.name === focused.name)) return;
      const successor = find(`[name="${focused.name}"]`);
      successor?.focus();
      successor?.select?.();
    });
    this.drawn = sections;
  }

  /**
   * False if the dialog is closed. With nothing to ask, there is no dialog.
   * @param {string} label
   * @param {string} stamp
   */
  async ask(label, stamp) {
    this.drawn = this.sections();
    if (!this.drawn.length) return true;
    /** @param {Event} _event @param {DialogV2} dialog */
    const render = (_event, { element }) =>
      element.addEventListener("change", ({ target }) =>
        this.onChange(element, /** @type {HTMLInputElement} */ (target)),
      );
    const answers = await foundry.applications.api.DialogV2.input({
      window: { title: this.form.title },
      position: { width: 460 },
      content: dialogHtml(this.form.about, this.drawn, stamp),
      ok: { label },
      render,
    });
    for (const [name, value] of Object.entries(answers ?? {})) this.take(name, value);
    return Boolean(answers);
  }
}
