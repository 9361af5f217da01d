// The parts of a page that are filled in after it: a sheet, a forecast, a preview.
import { morph } from "./morph.js";

/** @import { Connection } from "./connection.js" */

const SHEET_WIDTH = 860;

/** For each panel, a count of its requests, so that only the newest is shown. @type {WeakMap<Element, number>} */
const requests = new WeakMap();

/**
 * @param {HTMLElement} panel
 * @param {() => Promise<string | undefined>} request Gives its HTML, or nothing to leave it as it is.
 * @param {Connection} connection
 * @param {boolean} [isUpdate] Whether what the panel shows is still true in the meantime.
 */
export async function fill(panel, request, connection, isUpdate = false) {
  const number = (requests.get(panel) ?? 0) + 1;
  requests.set(panel, number);
  if (!isUpdate) panel.setAttribute("aria-busy", "true");
  const html = await request().catch(() => undefined);
  if (requests.get(panel) !== number) return;
  if (html?.startsWith("<!doctype") && "framed" in panel.dataset) await frame(panel, html);
  else if (html !== undefined) morph(panel, html);
  if (requests.get(panel) === number) panel.removeAttribute("aria-busy");
  const again = /** @type {HTMLElement | null} */ (panel.querySelector("[data-again]"))?.dataset.again;
  const isDue = () => panel.isConnected && requests.get(panel) === number && !panel.querySelector("[aria-busy]");
  if (again) setTimeout(() => isDue() && load(panel, again, connection, true), 400);
}

/** @param {HTMLElement} panel @param {string} url @param {Connection} connection */
export function load(panel, url, connection, isUpdate = false) {
  const request = () => connection.send(url).then((it) => (it.status === 204 ? undefined : it.text()));
  return fill(panel, request, connection, isUpdate);
}

const fitter = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) {
    /** @type {HTMLElement} */ (target).style.setProperty("--scale", `${contentRect.width / SHEET_WIDTH}`);
  }
});

/**
 * A campaign's own templates made the page, so it is given nothing of the studio's. The last one
 * stays in view until this has loaded, so that the sheet does not blink as the GM types.
 * @param {HTMLElement} panel @param {string} html
 */
async function frame(panel, html) {
  fitter.observe(panel);
  const page = Object.assign(document.createElement("iframe"), { title: "The sheet", srcdoc: html });
  page.setAttribute("sandbox", "allow-scripts");
  page.className = "loading";
  panel.append(page);
  await new Promise((resolve) => page.addEventListener("load", resolve, { once: true }));
  page.className = "";
  while (page.previousSibling) page.previousSibling.remove();
}
