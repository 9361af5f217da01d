// Lays the cards out on sheets of paper, each back beside or behind its front.

import { fitCards, overflows } from "./cards.js";
import { shrinkToFit } from "./fit.js";

const LARGEST_ON_A_BACK = 14;

export function layOutCards() {
  const deck = document.querySelector(".deck");
  deck.classList.add("cut");
  fitCards([...deck.children]);

  const { backs } = deck.dataset;
  const [columns, rows] = [deck.dataset.columns, deck.dataset.rows].map(Number);
  // A folded card is like a book's cover, with its back at the left.
  const cards = [...deck.children].flatMap((card) => (backs === "fold" ? [backOf(card), card] : [card]));
  while (cards.length > 0) {
    const fronts = cards
      .splice(0, columns * rows)
      .map((card, place) => ({ card, column: (place % columns) + 1, row: Math.floor(place / columns) + 1 }));
    deck.append(sheetOf(fronts));
    if (backs !== "long-edge" && backs !== "short-edge") continue;
    const sheet = sheetOf(
      fronts.map(({ card, column, row }) => ({
        card: backOf(card),
        column: backs === "long-edge" ? columns + 1 - column : column,
        row: backs === "short-edge" ? rows + 1 - row : row,
      })),
    );
    // One set of marks is enough to cut by, and a second would never quite agree with it.
    sheet.querySelector("svg").remove();
    sheet.classList.add("reverse");
    deck.append(sheet);
  }
  for (const image of deck.querySelectorAll("[data-same-as]")) sharePicture(image);
  shrinkToFit([...deck.querySelectorAll(".back")], LARGEST_ON_A_BACK, overflows);
}

function backOf(card) {
  const back = document.querySelector(`[data-back-of="${card.dataset.back}"]`);
  return back?.content.firstElementChild.cloneNode(true);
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

/** A place with no card stays empty, so that no other moves. */
function sheetOf(places) {
  const sheet = document.querySelector("#paper").content.firstElementChild.cloneNode(true);
  for (const { card, column, row } of places.filter((place) => place.card)) {
    card.style.gridArea = `${row} / ${column}`;
    sheet.append(card);
  }
  return sheet;
}
