// The whole script of the players' window. It has no rules and no units, and draws what it is sent.

import { fieldView } from "../widgets/field.js";
import { h } from "../widgets/tags.js";
import { drawPage } from "./dom.js";
import { battlePanel, logCards } from "./panels.js";

/** @import { Bulletin } from "./types.js" */

const CALL_EVERY_MS = 500;
const SMALLEST_PX = 14;
// The field and the log need this many letters' width, side by side.
const EMS_ACROSS = 64;

/** @param {Bulletin | null} bulletin */
function playersView(bulletin) {
  if (!bulletin) return h("main", { class: "television" }, h("h1", {}, "Waiting for the GM"));
  const { title, phase, ending, battle, display, log } = bulletin;
  const pictures = new Map(bulletin.pictures);
  const field = display.length > 0 && fieldView(display, { pictureOf: (key) => pictures.get(key) });
  return h(
    "main",
    { class: "television" },
    h(
      "header",
      {},
      h("h1", {}, title),
      phase && h("span", { class: "phase" }, phase),
      ending && h("p", { class: "victor" }, ending),
    ),
    h("div", { class: "state" }, field || (battle ? battlePanel(battle, null) : h("p", {}, "No battle is under way."))),
    h("div", { class: "log" }, logCards(log, null)),
  );
}

/** Nobody can scroll a television, so the letters are as large as lets all of it show. */
function fitToWindow() {
  const page = document.documentElement;
  for (let size = Math.max(16, innerWidth / EMS_ACROSS); size >= SMALLEST_PX; size *= 0.95) {
    page.style.fontSize = `${size}px`;
    if (page.scrollHeight <= innerHeight) return;
  }
}

export function openTelevision() {
  const gm = opener;
  /** @type {Bulletin | null} */
  let bulletin = null;
  function draw() {
    drawPage(playersView(bulletin));
    fitToWindow();
  }
  addEventListener("message", ({ source, data }) => {
    if (source !== gm) return;
    bulletin = data;
    draw();
  });
  addEventListener("resize", draw);
  // The GM's page forgets this window when it is reloaded.
  function call() {
    if (gm && !gm.closed) return gm.postMessage(bulletin ? "following" : "waiting", "*");
    bulletin = null;
    draw();
  }
  draw();
  call();
  setInterval(call, CALL_EVERY_MS);
}
