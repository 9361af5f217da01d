// Only the browser can tell what fits, since it breaks the lines and supplies any missing letter.

import { all, tablesIn } from "../pages/dom.js";

// In points.
export const SMALLEST_TYPE = 8;
const LARGEST_ON_A_PAGE = 12;

const SPARE_ROOM = { property: "--spare", unit: "mm", least: 0, most: 40, step: 2 };

/**
 * Text that is measured before its font has loaded is measured in another.
 * @param {() => void} layOut
 */
export async function whenFontsAreReady(layOut) {
  // The page's security policy allows no `onclick`.
  document.querySelector(".toolbar button")?.addEventListener("click", () => print());
  await Promise.allSettled([...document.fonts].map((face) => face.load()));
  layOut();
  document.documentElement.dataset.laidOut = "";
}

/**
 * Sets a property of each box to the greatest length at which it fits, and returns the boxes that
 * fit at none. They are all set and then all measured, so a round costs the browser one layout.
 * @param {HTMLElement[]} boxes
 * @param {typeof SPARE_ROOM} lengths
 * @param {(box: HTMLElement) => boolean} fits
 */
function fitBy(boxes, { property, unit, least, most, step }, fits) {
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
  const left = fitBy(boxes, type, (box) => !isTooTall(box) && wideTables(box).length === 0);
  // Breaking a word inside a table is the last resort, since it could as well break a number.
  for (const table of left.flatMap(wideTables)) table.classList.add("cramped");
  return left.filter(isTooTall);
}

/** @param {HTMLElement} box */
export function wideTables(box) {
  return tablesIn(box).filter((table) => table.offsetWidth > (table.parentElement?.offsetWidth ?? 0) + 1);
}

export function fitPages() {
  const pages = all(document, ".fitted");
  for (const page of shrinkToFit(pages, LARGEST_ON_A_PAGE, runsOver)) {
    page.style.removeProperty("--type");
    page.classList.add("long");
  }
  // Room to write takes what is left of the page.
  const roomy = pages.filter((page) => page.matches(":not(.long):has([data-block=blanks])"));
  fitBy(roomy, SPARE_ROOM, (page) => !runsOver(page));
}

/**
 * A page is as tall as the shorter paper allows, until its text pushes it further.
 * @param {HTMLElement} page
 */
function runsOver(page) {
  const { height, minHeight } = getComputedStyle(page);
  return parseFloat(height) > parseFloat(minHeight) + 1;
}
