import { chancesOf } from "../engine/chances.js";
import { Stop } from "../engine/values.js";
import { h } from "../widgets/tags.js";

/** @import { Engine } from "../engine/engine.js" */
/** @import { Save } from "../engine/types.js" */
/** @import { OpenForm } from "./types.js" */

/** An action that asks nothing has no form to show its chances in. @param {Engine} engine */
function formsNeverShown(engine) {
  const { actions = [] } = engine.runningIn(engine.roster())?.rules ?? {};
  const names = actions.filter((it) => it.inputs.length === 1 && engine.system.chances?.[it.name]).map((it) => it.name);
  const offered = names.length ? engine.menu().actions.filter(({ name }) => names.includes(name)) : [];
  return offered.map(({ name }) => engine.form(name));
}

/** The chances of the open form, or else of the menu. They are worked out once the page is drawn. */
export class Chances {
  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
    /** What they were last asked for. @type {{ save?: Save, answers?: string }} */
    this.wanted = {};
    /** @type {{ asking: OpenForm | null, found: [label: string, chance: string][] }} */
    this.known = { asking: null, found: [] };
  }

  /** @param {Engine} engine @param {OpenForm | null} asking */
  async update(engine, asking) {
    const wanted = { save: engine.save, answers: JSON.stringify(asking && [asking.kind, asking.name, asking.answers]) };
    const isKnown = wanted.save === this.wanted.save && wanted.answers === this.wanted.answers;
    if (isKnown && asking === this.known.asking) return;
    this.wanted = wanted;
    const found = [];
    try {
      for (const form of asking ? [asking.form] : formsNeverShown(engine)) {
        const proposal = form.proposal?.();
        if (proposal) found.push(...(await chancesOf(engine.system, proposal)));
      }
    } catch (error) {
      // The form or the page says what is wrong.
      if (!(error instanceof Stop)) throw error;
    }
    const isNews = found.length > 0 || this.known.found.length > 0;
    this.known = { asking, found };
    if (isNews) this.onChange();
  }

  /** @param {OpenForm | null} asking */
  view(asking) {
    const found = asking === this.known.asking ? this.known.found : [];
    const items = found.map(([label, chance]) => h("li", {}, `${label}: `, h("b", {}, chance)));
    return items.length > 0 && h("ul", { key: "chances", class: "chances", "aria-label": "Chances" }, items);
  }
}
