// Cuts off what overflows a card or a page, so that it can continue on another.

import { one } from "../pages/dom.js";
import { shortened } from "./words.js";

const HEADINGS = "header, h3, dt, p > :is(b, strong):first-child";
const RUNNING_TITLE = 48;

/** @typedef {{ bottom: number, keep: number }} Room How far down text may go, and the height that is kept whole. */

/** @param {Element | Range} part */
export function bottomOf(part) {
  return part.getBoundingClientRect().bottom;
}

/**
 * The line that heads each later card or page.
 * @param {HTMLElement} first
 */
export function runningTitle(first) {
  const [title, name] = [document.createElement("p"), document.createElement("bdi")];
  name.textContent = shortened(first.querySelector("[data-title], h1")?.textContent ?? "", RUNNING_TITLE);
  title.className = "continued";
  title.append(name, ", continued");
  return title;
}

/**
 * Takes what does not fit out of a box, and returns it.
 * @param {HTMLElement} box
 * @param {Room} room
 */
export function cutOverflow(box, room) {
  const rest = findBreak(box, room) ?? findBreak(box, { ...room, keep: 0 });
  if (!rest) return null;
  const start = rest.startContainer;
  const around = start instanceof Element ? start : start.parentElement;
  const [table, list] = [around?.closest("table"), around?.closest("ol")];
  rest.setEnd(box, box.childNodes.length);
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
