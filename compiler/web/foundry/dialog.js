import { dialogHtml, sectionHtml } from "./html.js";

// One dialog for any number of the engine's forms. It redraws only what an answer has changed, so
// that typing and tabbing are not disturbed.
export class FormDialog {
  /** The `notes` are what tokens have answered already, each as `{ label, value }`. */
  constructor(form, { omit = [], notes = [] } = {}) {
    this.form = form;
    this.notes = notes.map((note) => [{ kind: "note", depth: 0, ...note }]);
    this.parts = [{ form, omit, prefix: "", heading: "" }];
    this.drawn = [];
  }

  /** Asks for a unit's state too, under its name. */
  add(form, omit) {
    this.parts.push({ form, omit, prefix: `${this.parts.length}:`, heading: form.title });
  }

  sections() {
    const asked = this.parts.flatMap(({ form, omit, prefix, heading }) => {
      const sections = form.read().sections.filter(([first]) => !omit.includes(first?.name));
      if (!heading || !sections.length) return sections;
      const tiles = sections.flat().map((it) => ({ ...it, name: prefix + it.name, depth: 1 }));
      return [[{ kind: "heading", label: heading, depth: 1 }, ...tiles]];
    });
    return asked.length ? [...this.notes, ...asked] : [];
  }

  /** Takes a control's value, if it is not what was drawn. */
  take(name, value) {
    const control = this.drawn.flat().find((it) => it.name === name);
    const text = value === null ? "" : String(value);
    if (!control || control.value === text) return;
    control.value = text;
    const { form, prefix } = this.parts[parseInt(name, 10) || 0];
    form.answer(name.slice(prefix.length), text);
  }

  onChange(element, { name, type, checked, value }) {
    this.take(name, type === "checkbox" ? checked : value);
    // The change may come from a press of Tab, which has yet to move the focus.
    setTimeout(() => this.redraw(element), 0);
  }

  redraw(element) {
    const focused = element.querySelector(":focus");
    const sections = this.sections();
    sections.forEach((controls, place) => {
      if (JSON.stringify(controls) === JSON.stringify(this.drawn[place])) return;
      element.querySelector(`[data-section="${place}"]`).innerHTML = sectionHtml(controls);
      if (!focused || !controls.some((it) => it.name === focused.name)) return;
      const successor = element.querySelector(`[name="${focused.name}"]`);
      successor.focus();
      successor.select?.();
    });
    this.drawn = sections;
  }

  /** False if the dialog is closed. With nothing to ask, there is no dialog. */
  async ask(label, stamp) {
    this.drawn = this.sections();
    if (!this.drawn.length) return true;
    const render = (event, { element }) =>
      element.addEventListener("change", ({ target }) => this.onChange(element, target));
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
