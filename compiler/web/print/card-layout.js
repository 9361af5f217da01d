// Lays the cards out on sheets of paper, each back beside or behind its front.

import { all, clone, one } from "../pages/dom.js";
import { fitCards, overflows } from "./cards.js";
import { shrinkToFit } from "./fit.js";

const LARGEST_ON_A_BACK = 14;

export function layOutCards() {
  const deck = one(document, ".deck");
  deck.classList.add("cut");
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
    one(sheet, "svg").remove();
    sheet.classList.add("reverse");
    deck.append(sheet);
  }
  for (const image of deck.querySelectorAll("[data-same-as]")) sharePicture(image);
  shrinkToFit(all(deck, ".back"), LARGEST_ON_A_BACK, overflows);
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
