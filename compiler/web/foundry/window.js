import { paintLines } from "../widgets/lines.js";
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

    _onPosition() {
      if (this.rendered) paintLines(this.element);
    }

    /** @param {string} html @param {HTMLElement} content */
    _replaceHTML(html, content) {
      content.innerHTML = html;
      content.addEventListener("click", onClick);
    }
  }
  /** @param {Event} event */
  const onClick = (event) => session.controller.onPanelClick(event);
  return new PanelWindow({
    window: { title: session.controller.system.name, resizable: true },
    position: { width: 560, height: 720, top: 60, left: 120 },
  });
}
