// Fits each sheet, summary and mat to one side of paper, or continues it on more.

import { all, clone, one } from "../pages/dom.js";
import { fitBy, shrinkToFit } from "./fit.js";
import { cutOverflow, runningTitle } from "./overflow.js";

// In points.
const LARGEST_ON_A_PAGE = 12;
const SPARE_ROOM = { property: "--spare", unit: "mm", least: 0, most: 40, step: 2 };
// A block that is less than this share of a page moves whole to the next.
const WHOLE_ON_A_PAGE = 0.6;
const TALL_IN_A_COLUMN = 0.4;

export function fitPages() {
  for (const page of shrinkToFit(all(document, ".fitted"), LARGEST_ON_A_PAGE, runsOver)) continuePage(page);
  // Room to write takes what is left of the page.
  const roomy = all(document, ".fitted:not(.long):has([data-block=blanks])");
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

/**
 * Each page that follows has the title and the foot too, so that a stray one can be known.
 * @param {HTMLElement} first
 */
function continuePage(first) {
  first.style.removeProperty("--type");
  // In one column, a tall block would leave the other empty.
  const tallest = parseFloat(getComputedStyle(first).minHeight) * TALL_IN_A_COLUMN;
  for (const block of all(first, ".blocks > *").filter((it) => it.offsetHeight > tallest)) block.dataset.wide = "";
  for (let page = first; runsOver(page); ) {
    const rest = lastBlocksOf(page) ?? endOf(page);
    // What cannot be cut, such as one tall row, is left for the browser to break.
    if (!rest) return;
    const next = /** @type {HTMLElement} */ (first.cloneNode());
    next.classList.remove("long");
    next.append(runningTitle(first), rest, clone(one(page, ":scope > footer")));
    page.after(next);
    page = next;
  }
}

/**
 * Takes out as few whole blocks as will let the rest fit. Null if the first alone is too tall.
 * @param {HTMLElement} page
 */
function lastBlocksOf(page) {
  const blocks = all(page, ":scope > .blocks > *, :scope > .blocks ~ :not(footer)");
  let kept = blocks.length;
  while (kept > 1 && runsOver(page)) blocks[--kept].style.display = "none";
  const fits = !runsOver(page);
  for (const block of blocks.slice(kept)) block.style.display = "";
  if (!fits) return null;
  const rest = new Range();
  rest.setStartBefore(blocks[kept]);
  rest.setEndBefore(one(page, ":scope > footer"));
  return rest.extractContents();
}

/**
 * Sets the page in one column, and takes out what is below its foot.
 * @param {HTMLElement} page
 */
function endOf(page) {
  page.classList.add("long");
  const { minHeight, paddingTop } = getComputedStyle(page);
  const [foot, height] = [one(page, ":scope > footer"), parseFloat(minHeight)];
  const bottom = page.getBoundingClientRect().top + parseFloat(paddingTop) + height - foot.offsetHeight;
  foot.remove();
  const rest = cutOverflow(page, { bottom, keep: height * WHOLE_ON_A_PAGE });
  page.append(foot);
  return rest;
}
