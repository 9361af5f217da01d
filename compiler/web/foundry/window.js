// The windows: the GM's panel, a player's, and a unit's sheet. Each has one body, which is drawn
// again in place so that it stays scrolled and unfolded.

import { paintLines } from "../widgets/lines.js";
import { emptyPanel } from "./html.js";

/** @import { Drawing } from "./types.js" */

/** @param {HTMLElement} element */
export const bodyOf = (element) => element.querySelector('[data-section="panel"]');

/**
 * The `field` has markup of its own, and goes in the place that the `html` leaves for it.
 * @param {Element} body
 * @param {Drawing} drawing
 */
export function draw(body, { html, field }) {
  const opened = [...body.querySelectorAll("[open]")].map((it) => it.getAttribute("data-fold"));
  body.innerHTML = html;
  for (const name of opened) body.querySelector(`[data-fold="${name}"]`)?.setAttribute("open", "");
  const holder = body.querySelector('[data-section="field"]');
  if (!holder) return;
  holder.innerHTML = field;
  paintLines(holder);
}

/**
 * A window that keeps its place and its size when it is closed.
 * @param {string} title
 * @param {(event: Event) => unknown} onClick
 * @returns {foundry.applications.api.ApplicationV2}
 */
export function panelWindow(title, onClick) {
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
  return new PanelWindow({
    window: { title, resizable: true },
    position: { width: 560, height: 720, top: 60, left: 120 },
  });
}

/**
 * The verb and the name of the button that was pressed.
 * @param {EventTarget | null} target
 */
export function pressedIn(target) {
  const button = /** @type {HTMLElement | null} */ (/** @type {HTMLElement} */ (target).closest("[data-do]"));
  return { verb: button?.dataset.do ?? "", name: button?.dataset.name ?? "" };
}
