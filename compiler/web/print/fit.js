// Only the browser can tell what fits, since it breaks the lines and supplies any missing letter.

import { tablesIn } from "../pages/dom.js";
import { fitLongWords, hyphenate } from "./words.js";

// In points.
export const SMALLEST_TYPE = 8;
// In letters.
const LONG_IN_A_CELL = 8;

/**
 * Text that is measured before its font has loaded is measured in another.
 * @param {() => void} layOut
 */
export function whenFontsAreReady(layOut) {
  // The page's security policy allows no `onclick`.
  document.querySelector(".toolbar button")?.addEventListener("click", () => print());
  const fonts = Promise.allSettled([...document.fonts].map((face) => face.load()));
  // `build --pdf` waits for this.
  Object.assign(globalThis, { laidOut: fonts.then(untilMeasurable).then(layOut) });
}

/** A frame, such as the studio's, can run its script before it has a size. Everything would fit then. */
async function untilMeasurable() {
  const root = document.documentElement;
  if (root.offsetWidth > 0) return;
  await new Promise((resolve) => new ResizeObserver(() => root.offsetWidth > 0 && resolve(null)).observe(root));
}

/**
 * Sets a property of each box to the greatest length at which it fits, and returns the boxes that
 * fit at none. They are all set and then all measured, so a round costs the browser one layout.
 * @param {HTMLElement[]} boxes
 * @param {{ property: string, unit: string, least: number, most: number, step: number }} lengths
 * @param {(box: HTMLElement) => boolean} fits
 */
export function fitBy(boxes, { property, unit, least, most, step }, fits) {
  /** @param {HTMLElement} box @param {number} steps */
  const set = (box, steps) => box.style.setProperty(property, `${least + steps * step}${unit}`);
  const top = (most - least) / step;
  const searches = boxes.map((box) => ({ box, good: -1, bad: top + 1, trying: top }));
  for (let open = searches; open.length > 0; open = open.filter((s) => s.bad - s.good > 1)) {
    for (const { box, trying } of open) set(box, trying);
    for (const search of open) {
      search[fits(search.box) ? "good" : "bad"] = search.trying;
      search.trying = Math.floor((search.good + search.bad) / 2);
    }
  }
  for (const { box, good } of searches) set(box, Math.max(good, 0));
  return searches.filter(({ good }) => good < 0).map(({ box }) => box);
}

/**
 * Gives each box the largest type at which it fits, and returns those that never do.
 * @param {HTMLElement[]} boxes
 * @param {number} largest
 * @param {(box: HTMLElement) => boolean} isTooTall
 */
export function shrinkToFit(boxes, largest, isTooTall) {
  const type = { property: "--type", unit: "pt", least: SMALLEST_TYPE, most: largest, step: 0.25 };
  fitLongWords(boxes);
  const left = fitBy(boxes, type, (box) => !isTooTall(box) && wideTables(box).length === 0);
  // Breaking a word inside a table is the last resort, since it could as well break a number.
  for (const table of left.flatMap(wideTables)) {
    table.classList.add("cramped");
    hyphenate(table, LONG_IN_A_CELL);
  }
  return left.filter(isTooTall);
}

/** @param {HTMLElement} box */
export function wideTables(box) {
  return tablesIn(box).filter((table) => table.offsetWidth > (table.parentElement?.offsetWidth ?? 0) + 1);
}
