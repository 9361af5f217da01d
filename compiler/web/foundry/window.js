import { emptyPanel } from "./html.js";

/** @import { Session } from "./types.js" */

/**
 * The panel's window, which keeps its place and its size when it is closed.
 * @param {Session} session
 * @returns {foundry.applications.api.ApplicationV2}
 */
export function panelWindow(session) {
  class PanelWindow extends foundry.applications.api.ApplicationV2 {
    async _renderHTML() {
      return emptyPanel();
    }

    /** @param {string} html @param {HTMLElement} content */
    _replaceHTML(html, content) {
      content.innerHTML = html;
      content.addEventListener("click", onClick);
    }
  }
  /** @param {Event} event */
  const onClick = ({ target }) => session.controller.onClick(/** @type {HTMLElement} */ (target));
  return new PanelWindow({
    window: { title: session.controller.system.name, resizable: true },
    position: { width: 400, height: 640, top: 60, left: 120 },
  });
}
