// Continues each card that overflows on another.

import { clone, one, tablesIn } from "../pages/dom.js";
import { SMALLEST_TYPE, shrinkToFit, wideTables } from "./fit.js";
import { bottomOf, cutOverflow, runningTitle } from "./overflow.js";

const LARGEST_ON_A_CARD = 10.5;
const LARGEST_ON_A_TALL_CARD = 13;
// About 100 mm.
const TALL_CARD_PX = 380;
// A part that is less than this share of a card moves whole to the next.
const KEPT_WHOLE = 0.25;
// A row and its headings must be less than this share, to be sure of room on the next card.
const TALLEST_ROW = 0.6;

/** @param {HTMLElement[]} cards */
export function fitCards(cards) {
  const largest = cards[0].offsetHeight > TALL_CARD_PX ? LARGEST_ON_A_TALL_CARD : LARGEST_ON_A_CARD;
  for (const card of shrinkToFit(cards, largest, overflows)) continueCard(card, largest);
}

/** @param {HTMLElement} card */
function faceOf(card) {
  return one(card, ".face");
}

/** @param {HTMLElement} card */
export function overflows(card) {
  const face = faceOf(card);
  return bottomOf(face.lastElementChild ?? face) > bottomOf(face) + 0.5;
}

/**
 * The text gets as few cards as the smallest type needs, and then type that fills them.
 * @param {HTMLElement} card
 * @param {number} largest
 */
function continueCard(card, largest) {
  const whole = clone(card);
  let cards = spread(card);
  for (let type = SMALLEST_TYPE + 0.5; type <= largest; type += 0.5) {
    const first = clone(whole);
    first.style.setProperty("--type", `${type}pt`);
    cards.at(-1)?.after(first);
    const larger = spread(first);
    const fits =
      larger.length <= cards.length && !larger.some((card) => overflows(card) || wideTables(card).length > 0);
    for (const spare of fits ? cards : larger) spare.remove();
    if (!fits) break;
    cards = larger;
  }
  cards.forEach((card, index) => {
    one(card, "footer").dataset.part = `${index + 1}/${cards.length}`;
  });
}

/**
 * Puts what overflows on new cards after the first, and returns them all.
 * @param {HTMLElement} first
 */
function spread(first) {
  for (const table of tablesIn(first, "table:has(thead)")) {
    const tallest = Math.max(...[...table.rows].map((row) => row.offsetHeight));
    if (one(table, "thead").offsetHeight + tallest > first.offsetHeight * TALLEST_ROW) unfold(table);
  }
  const cards = [first];
  let card = first;
  while (overflows(card)) {
    const { bottom, height } = faceOf(card).getBoundingClientRect();
    const rest = cutOverflow(faceOf(card), { bottom, keep: height * KEPT_WHOLE });
    if (!rest) break;
    const next = blankAfter(first);
    faceOf(next).append(rest);
    card.after(next);
    cards.push(next);
    card = next;
  }
  return cards;
}

/**
 * Sets each cell on a line of its own after its heading, where a cut can fall anywhere.
 * @param {HTMLTableElement} table
 */
function unfold(table) {
  const [headings, ...rows] = table.rows;
  const lists = rows.map((row) => {
    const list = document.createElement("dl");
    list.className = "unfolded";
    for (const cell of row.cells) {
      const [line, label, value] = ["div", "dt", "dd"].map((tag) => document.createElement(tag));
      label.textContent = headings.cells[cell.cellIndex].textContent;
      value.append(...cell.childNodes);
      line.append(label, value);
      list.append(line);
    }
    return list;
  });
  table.replaceWith(...lists);
}

/** @param {HTMLElement} first */
function blankAfter(first) {
  const card = clone(first);
  faceOf(card).replaceChildren();
  card.prepend(runningTitle(first));
  return card;
}
