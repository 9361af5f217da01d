import { dialogHtml, escapeHtml, sectionHtml } from "./html.js";

/** @import { Choice, Control } from "../engine/types.js" */
/** @import { DialogForm } from "./types.js" */

/** @param {string} title @param {string} question */
export const isConfirmed = (title, question) =>
  foundry.applications.api.DialogV2.confirm({ window: { title }, content: `<p>${escapeHtml(question)}</p>` });

/**
 * Asks for one choice from each list, and gives them by name, or null if the dialog is closed.
 * @param {{ title: string, about: string, label: string }} wording
 * @param {{ name: string, label: string, options: Choice[], value?: string }[]} lists
 * @returns {Promise<Record<string, string> | null>}
 */
export async function choose({ title, about, label }, lists) {
  const chosen = Object.fromEntries(lists.map(({ name, options, value = options[0][0] }) => [name, value]));
  /** @returns {Control[][]} */
  const sections = () => lists.map((it) => [{ ...it, kind: "select", value: chosen[it.name], depth: 0 }]);
  /** @type {DialogForm} */
  const form = {
    title,
    about,
    answer: (name, text) => Object.assign(chosen, { [name]: text }),
    read: () => ({ sections: sections() }),
  };
  return (await new FormDialog(form).ask(label)) ? chosen : null;
}

/**
 * One dialog for any number of the engine's forms. It redraws only what an answer has changed, so
 * that typing and tabbing are not disturbed.
 * @template {DialogForm} F
 */
export class FormDialog {
  /**
   * The `notes` are what tokens have answered already.
   * @param {F} form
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
   * @param {F} form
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
    if (this.form.refresh) return this.form.refresh().then(() => this.redraw(element));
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
   * @param {string} [stamp]
   */
  async ask(label, stamp = "") {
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
