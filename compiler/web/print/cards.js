// Continues each card that overflows on another.

import { clone, one, tablesIn } from "../pages/dom.js";
import { SMALLEST_TYPE, shrinkToFit, wideTables } from "./fit.js";

const LARGEST_ON_A_CARD = 10.5;
const LARGEST_ON_A_TALL_CARD = 13;
// About 100 mm.
const TALL_CARD_PX = 380;
const HEADINGS = "header, h3, dt, p > :is(b, strong):first-child";
// A part that is less than this share of a card moves whole to the next.
const KEPT_WHOLE = 0.25;
// A row and its headings must be less than this share, to be sure of room on the next card.
const TALLEST_ROW = 0.6;
const RUNNING_TITLE = 48;

/** @param {HTMLElement[]} cards */
export function fitCards(cards) {
  const largest = cards[0].offsetHeight > TALL_CARD_PX ? LARGEST_ON_A_TALL_CARD : LARGEST_ON_A_CARD;
  for (const card of shrinkToFit(cards, largest, overflows)) continueCard(card, largest);
}

/** @typedef {{ bottom: number, keep: number }} Room How far down text may go, and the height that is kept whole. */

/** @param {HTMLElement} card */
function faceOf(card) {
  return one(card, ".face");
}

/** @param {HTMLElement} card */
export function overflows(card) {
  const face = faceOf(card);
  return bottomOf(face.lastElementChild ?? face) > bottomOf(face) + 0.5;
}

/** @param {Element | Range} part */
function bottomOf(part) {
  return part.getBoundingClientRect().bottom;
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
    const rest = cutOverflow(faceOf(card));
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
  const letters = [...one(first, "[data-title]").textContent];
  const title = document.createElement("p");
  title.className = "continued";
  title.textContent = letters.slice(0, RUNNING_TITLE).join("");
  title.append(letters.length > RUNNING_TITLE ? "… continued" : ", continued");
  faceOf(card).replaceChildren();
  card.prepend(title);
  return card;
}

/**
 * Takes what does not fit out of a face, and returns it.
 * @param {HTMLElement} face
 */
function cutOverflow(face) {
  const { bottom, height } = face.getBoundingClientRect();
  const rest = findBreak(face, { bottom, keep: height * KEPT_WHOLE }) ?? findBreak(face, { bottom, keep: 0 });
  if (!rest) return null;
  const start = rest.startContainer;
  const around = start instanceof Element ? start : start.parentElement;
  const [table, list] = [around?.closest("table"), around?.closest("ol")];
  rest.setEnd(face, face.childNodes.length);
  const moved = rest.extractContents();
  if (table?.tHead) one(moved, "table").prepend(table.tHead.cloneNode(true));
  if (list) {
    const isMidItem = around !== list;
    one(moved, "ol").setAttribute("start", String(list.start + list.children.length - Number(isMidItem)));
  }
  return moved;
}

/**
 * A range that starts where `parent` should be cut, or null if none of it should stay.
 * @param {Element} parent
 * @param {Room} room
 * @returns {Range | null}
 */
function findBreak(parent, room) {
  let stays = false;
  for (const part of /** @type {NodeListOf<Element | Text>} */ (parent.childNodes)) {
    const isText = part instanceof Text;
    if (isText && !part.data.trim()) continue;
    const range = new Range();
    range.selectNode(part);
    const { bottom, height } = (isText ? range : part).getBoundingClientRect();
    if (bottom <= room.bottom + 0.5) {
      // A heading stays only with something under it.
      stays ||= isText || !part.matches(room.keep ? `thead, ${HEADINGS}` : "thead");
      continue;
    }
    let inside = null;
    if (isText) inside = findBreakInText(part, room);
    else if (!part.matches("tr") && (height > room.keep || !stays)) inside = findBreak(part, room);
    return inside ?? (stays ? range : null);
  }
  return null;
}

/**
 * Cuts before the first line that does not fit, wherever the browser began that line.
 * @param {Text} text
 * @param {Room} room
 */
function findBreakInText(text, room) {
  const range = new Range();
  for (const { index, segment } of new Intl.Segmenter().segment(text.data)) {
    range.setStart(text, index);
    range.setEnd(text, index + segment.length);
    if (segment.trim() && bottomOf(range) > room.bottom - 1) {
      return text.data.slice(0, index).trim() ? range : null;
    }
  }
  return null;
}
