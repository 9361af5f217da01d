// Lays the cards out on sheets of paper, each back beside or behind its front.

import { all, clone, one } from "../pages/dom.js";
import { fitCards, overflows } from "./cards.js";
import { numberIn, offerChoice, offerNumber } from "./choices.js";
import { shrinkToFit } from "./fit.js";
import { shortenToFit } from "./words.js";

const LARGEST_ON_A_BACK = 14;

export function layOutCards() {
  const deck = one(document, ".deck");
  const written = all(deck, ":scope > *");
  deck.classList.add("cut");
  const firsts = written.filter((card) => card.dataset.deck);
  const chosen = offerChoice(
    "Cards of",
    firsts.map(({ dataset }) => [dataset.deck ?? "", dataset.name ?? ""]),
    again,
  );
  /** @type {Map<string, HTMLInputElement>} */
  const copies = new Map();
  for (const card of written) {
    if (!card.dataset.copies || copies.has(kindOf(card))) continue;
    const label = `Sets of “${card.querySelector("[data-title]")?.textContent ?? "cards"}”`;
    copies.set(kindOf(card), offerNumber(label, Number(card.dataset.copies), again));
  }

  function again() {
    const ids = chosen();
    const systems = new Set(firsts.filter((card) => ids.has(card.dataset.deck)).map((card) => card.dataset.system));
    const cards = written.filter(({ dataset }) =>
      dataset.back ? ids.has(dataset.back) : !dataset.houseRules || systems.has(dataset.houseRules),
    );
    for (const [kind, input] of copies) {
      input.parentElement?.toggleAttribute("hidden", !cards.some((card) => kindOf(card) === kind));
    }
    deck.replaceChildren();
    for (const card of cards) {
      const input = copies.get(kindOf(card));
      deck.append(...Array.from({ length: input ? numberIn(input) : 1 }, () => clone(card)));
    }
    for (const credit of all(deck, "[data-credits]")) if (!systems.has(credit.dataset.credits)) credit.remove();
    deck.querySelector(".credits:not(:has([data-credits]))")?.remove();
    setOnSheets(deck);
  }
  again();
}

/**
 * The cards that one entry of the rules makes have the same.
 * @param {HTMLElement} card
 */
function kindOf(card) {
  return card.dataset.copies ? `${card.dataset.page?.split("/")[1]} ${card.dataset.copies}` : "";
}

/** @param {HTMLElement} deck */
function setOnSheets(deck) {
  fitCards(all(deck, ":scope > *"));

  const { backs } = deck.dataset;
  const [columns, rows] = [deck.dataset.columns, deck.dataset.rows].map(Number);
  // A folded card is like a book's cover, with its back at the left.
  const cards = all(deck, ":scope > *").flatMap((card) => (backs === "fold" ? [backOf(card), card] : [card]));
  while (cards.length > 0) {
    const fronts = cards
      .splice(0, columns * rows)
      .map((card, place) => ({ card, column: (place % columns) + 1, row: Math.floor(place / columns) + 1 }));
    deck.append(sheetOf(fronts));
    if (backs !== "long-edge" && backs !== "short-edge") continue;
    const sheet = sheetOf(
      fronts.map(({ card, column, row }) => ({
        card: card && backOf(card),
        column: backs === "long-edge" ? columns + 1 - column : column,
        row: backs === "short-edge" ? rows + 1 - row : row,
      })),
    );
    // One set of marks is enough to cut by, and a second would never quite agree with it.
    one(sheet, ".marks").remove();
    sheet.classList.add("reverse");
    deck.append(sheet);
  }
  for (const image of deck.querySelectorAll("[data-same-as]")) sharePicture(image);
  for (const back of shrinkToFit(all(deck, ".back"), LARGEST_ON_A_BACK, overflows)) {
    shortenToFit(all(back, "h2, p"), () => overflows(back));
  }
}

/** @param {string} selector */
function fromTemplate(selector) {
  const template = document.querySelector(selector);
  return template instanceof HTMLTemplateElement ? clone(one(template.content, "*")) : undefined;
}

/** @param {HTMLElement} card */
function backOf(card) {
  return fromTemplate(`[data-back-of="${card.dataset.back}"]`);
}

/**
 * A picture that several backs share is in the page once.
 * @param {Element} image
 */
function sharePicture(image) {
  const back = document.querySelector(`[data-back-of="${image.getAttribute("data-same-as")}"]`);
  const first = back instanceof HTMLTemplateElement && back.content.querySelector("img");
  if (first) image.setAttribute("src", first.src);
}

/**
 * A place with no card stays empty, so that no other moves.
 * @param {{ card: HTMLElement | undefined, column: number, row: number }[]} places
 */
function sheetOf(places) {
  const sheet = /** @type {HTMLElement} */ (fromTemplate("#paper"));
  for (const { card, column, row } of places) {
    if (!card) continue;
    card.style.gridArea = `${row} / ${column}`;
    sheet.append(card);
  }
  return sheet;
}
