// Makes a standee and a flat token of each unit, and lays them out on sheets of paper.

import { all, clone, one } from "../pages/dom.js";
import { emblem } from "../widgets/emblem.js";
import { numberIn, offerChoice, offerNumber } from "./choices.js";
import { hyphenate, shortenToFit } from "./words.js";

// How many fit on a sheet, when each is one inch wide and when each is two.
const TO_A_SHEET = [14, 3];
// In letters, at one inch.
const LONG_ON_A_TOKEN = 14;

export function layOutTokens() {
  const [sheets, units] = [one(document, "main"), all(document, "[data-token]")];
  const [sheet, pieces] = all(document, "template").map((it) =>
    one(/** @type {HTMLTemplateElement} */ (it).content, "*"),
  );
  // A picture that several units share is in the page once.
  const pictures = new Map(units.map((unit) => [unit.dataset.token, unit.querySelector("img")?.src]));
  const chosen = offerChoice(
    "Tokens of",
    units.map((unit) => [unit.dataset.token ?? "", nameOf(unit)]),
    again,
  );
  const [copies, inches] = [offerNumber("Copies", 1, again), offerNumber("Inches wide", 1, again, TO_A_SHEET.length)];

  /** @param {HTMLElement} unit */
  function piecesOf(unit) {
    const made = clone(pieces);
    const picture = pictures.get(unit.dataset.sameAs ?? unit.dataset.token) ?? emblem(nameOf(unit));
    for (const image of all(made, "img")) image.setAttribute("src", picture);
    for (const caption of all(made, "figcaption")) caption.textContent = nameOf(unit);
    hyphenate(made, LONG_ON_A_TOKEN);
    return made;
  }

  function again() {
    const [ids, length] = [chosen(), numberIn(copies)];
    const left = units
      .filter((unit) => ids.has(unit.dataset.token))
      .flatMap((unit) => Array.from({ length }, () => piecesOf(unit)));
    sheets.style.setProperty("--inches", String(numberIn(inches)));
    sheets.replaceChildren();
    while (left.length > 0) {
      const next = clone(sheet);
      one(next, ".places").append(...left.splice(0, TO_A_SHEET[numberIn(inches) - 1]));
      sheets.append(next);
    }
    /** @param {HTMLElement} face */
    const isOverfull = (face) => face.scrollHeight > face.clientHeight + 1;
    for (const face of all(sheets, "figure").filter(isOverfull)) {
      shortenToFit(all(face, "figcaption"), () => isOverfull(face));
    }
  }
  again();
}

/** @param {HTMLElement} unit */
function nameOf(unit) {
  return one(unit, "[data-name]").textContent;
}
