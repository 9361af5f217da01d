// Foundry's windows, sheets and token HUD.

import { allowOnly, listMembers, strictObject } from "./strict.js";

/** @import { Members } from "../types.js" */
/** @import { Page } from "./page.js" */

const APPLICATION = "foundry.applications.api.ApplicationV2";

/**
 * An application that lacks either of the two methods that draw it cannot be rendered, and one that
 * is closed is drawn only by force (the typings, in client/applications/api/application.d.mts).
 * @param {Page} page
 */
export function applicationClasses(page) {
  listMembers(APPLICATION, ["rendered", "element", "render", "close"]);
  listMembers("foundry.applications.sheets.ActorSheetV2", ["actor"]);
  class ApplicationV2 {
    /** @type {Members} */
    static DEFAULT_OPTIONS = {};

    /** @param {Members} given */
    constructor(given) {
      const options = { ...new.target.DEFAULT_OPTIONS, ...given };
      allowOnly(`${APPLICATION}.Configuration`, options, "window", "position");
      allowOnly(`${APPLICATION}.WindowConfiguration`, options.window, "title", "resizable");
      this.options = options;
      this.rendered = false;
    }

    /** @this {Members} */
    async render({ force = false } = {}) {
      if (!force && !this.rendered) return;
      if (!this.rendered) this.element = page.openWindow(this.options, () => Object.assign(this, { rendered: false }));
      this.rendered = true;
      const drawn = this._renderHTML().then((/** @type {unknown} */ it) => this._replaceHTML(it, this.element));
      page.watch(drawn);
      await drawn;
    }

    /** @this {Members} */
    async close() {
      this.rendered = false;
      page.closeWindow(this.element);
    }
  }

  class ActorSheetV2 extends ApplicationV2 {
    /** @param {Members} actor */
    constructor(actor) {
      super({});
      this.actor = actor;
      this.options.window = { title: actor.name, ...this.options.window };
    }
  }

  // A sheet's id is its scope and its class's name, as `flags.core.sheetClass` has it in public modules.
  const DocumentSheetConfig = strictObject("typeof foundry.applications.apps.DocumentSheetConfig", {
    registerSheet(_documents, scope, sheet, options) {
      const type = "foundry.applications.apps.DocumentSheetConfig.SheetRegistrationOptions";
      allowOnly(type, options, "label", "canBeDefault");
      if (!(sheet.prototype instanceof ActorSheetV2)) throw new Error("that is no sheet for an actor");
      page.sheets.set(`${scope}.${sheet.name}`, sheet);
    },
  });
  return { ApplicationV2, ActorSheetV2, DocumentSheetConfig };
}

/**
 * It has two columns of buttons, and is drawn afresh for each token.
 * @param {Page} page
 */
export function hudOf(page) {
  /** @type {Members | null} */
  let element = null;
  const close = async () => element && page.closeWindow(element);
  return {
    close,
    /** @param {Members} token */
    async bind({ document }) {
      close();
      element = page.openWindow({ window: { title: "HUD" }, position: { width: 160, height: 200 } }, close);
      element.innerHTML = '<div class="col left"></div><div class="col right"></div>';
      page.call("renderTokenHUD", strictObject("foundry.applications.hud.TokenHUD", { document }), element);
    },
  };
}
