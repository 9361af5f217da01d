// The players' window. It reads no save: only the bulletin that the GM's window writes for it.

import { winnerLine } from "../engine/panel.js";
import { Stop } from "../engine/values.js";
import { fieldView } from "../widgets/field.js";
import { h } from "../widgets/tags.js";
import { drawPage } from "./dom.js";
import { battlePanel, logCards } from "./panels.js";

/** @import { Engine } from "../engine/engine.js" */
/** @import { CampaignStorage } from "./storage.js" */
/** @import { Bulletin, Pictures } from "./types.js" */

const KEY = "-players";
const LATEST_ENTRIES = 3;

/** @param {Engine} engine @returns {Bulletin} */
function bulletinOf(engine) {
  const [{ battle }, display] = [engine.view("public"), engine.display("public")];
  const found = engine.battleIn(engine.roster());
  const [winner] = found ? winnerLine(found.unit, found.rules) : [];
  return {
    title: battle ? battle.title : engine.system.name,
    phase: battle?.phase ?? "",
    ending: winner ? `${winner.label}: ${winner.value}` : battle?.isOver ? "The battle is over" : "",
    battle: display.length ? null : battle,
    display,
    log: engine.log("public").slice(-LATEST_ENTRIES),
  };
}

/** @param {CampaignStorage} storage @param {Engine | Stop} loaded */
export function tellPlayers(storage, loaded) {
  let bulletin = null;
  try {
    if (!(loaded instanceof Stop)) bulletin = bulletinOf(loaded);
  } catch (error) {
    // The GM's own view says what went wrong.
    if (!(error instanceof Stop)) throw error;
  }
  storage.set(KEY, JSON.stringify(bulletin));
}

/** A second copy of a unit has the picture of the first. @param {Pictures} pictures */
export const pictureFinder = (pictures) => (/** @type {string} */ key) => pictures.get(key.split("#")[0]);

/** @param {Bulletin | null} bulletin @param {Pictures} pictures */
function playersView(bulletin, pictures) {
  if (!bulletin) return h("main", { class: "television" }, h("h1", {}, "Waiting for the GM"));
  const { title, phase, ending, battle, display, log } = bulletin;
  const field = display.length > 0 && fieldView(display, { pictureOf: pictureFinder(pictures) });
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

/** @param {CampaignStorage} storage @param {Pictures} pictures */
export function openPlayersView(storage, pictures) {
  const draw = () => drawPage(playersView(JSON.parse(storage.get(KEY) ?? "null"), pictures));
  addEventListener("storage", draw);
  addEventListener("resize", draw);
  draw();
}
