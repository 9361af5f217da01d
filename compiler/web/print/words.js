// Long words and long names, which must fit without being broken unseen.

import { all } from "../pages/dom.js";

// In letters. A heading shrinks to keep any shorter word whole.
const TOO_LONG = 24;
const LARGE_TEXT = "h1, h2, :is([data-lone], [data-brief]:has(> :only-child)) [data-value]";
// What the text's own box leaves free of the width around it.
const SHARE = 0.9;

/**
 * Tells each heading the largest type, as `--unbroken`, at which its words stay whole.
 * @param {HTMLElement[]} boxes
 */
export function fitLongWords(boxes) {
  for (const box of boxes) hyphenate(box, TOO_LONG);
  const texts = boxes.flatMap((box) => all(box, LARGE_TEXT));
  const styles = texts.map((text) => text.style.cssText);
  // They are all set and then all measured, which costs the browser one layout.
  for (const { style } of texts)
    style.cssText = "position: absolute; width: min-content; font-size: 100px; overflow-wrap: normal";
  const sizes = texts.map((text) => (100 * SHARE * roomFor(text)) / text.offsetWidth);
  texts.forEach(({ style }, index) => {
    style.cssText = styles[index];
    if (Number.isFinite(sizes[index])) style.setProperty("--unbroken", `max(8pt, ${sizes[index]}px)`);
  });
}

/** @param {HTMLElement} text */
function roomFor(text) {
  const box = text.parentElement?.closest("header, .face, article") ?? document.body;
  const { paddingLeft, paddingRight } = getComputedStyle(box);
  return box.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
}

/**
 * Lets each word of at least this many letters break with a hyphen. A browser's own hyphenation
 * needs a dictionary, which it may not have, and which knows no invented name.
 * @param {HTMLElement} box
 * @param {number} letters
 */
export function hyphenate(box, letters) {
  const word = new RegExp(`[\\p{sc=Latin}\\p{sc=Greek}\\p{sc=Cyrillic}]{${letters},}`, "gu");
  const walker = document.createTreeWalker(box, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node instanceof Text; node = walker.nextNode()) {
    const broken = node.data.replace(word, (long) => long.replace(/.{4}(?=.{3})/gu, "$&\u00ad"));
    if (broken !== node.data) node.data = broken;
  }
}

/**
 * It is the middle that goes, since like names often differ at the end.
 * @param {string} text
 * @param {number} most
 */
export function shortened(text, most) {
  const letters = [...text];
  if (letters.length <= most) return text;
  const half = Math.floor(most / 2);
  return `${letters.slice(0, half).join("")}…${letters.slice(letters.length - half).join("")}`;
}

/**
 * The last resort, for names that have no other card to continue on.
 * @param {HTMLElement[]} names
 * @param {() => boolean} overflows
 */
export function shortenToFit(names, overflows) {
  const whole = names.map((name) => name.textContent);
  for (let most = Math.max(...whole.map((text) => text.length)); most > 4 && overflows(); most *= 0.9) {
    for (const [index, name] of names.entries()) name.textContent = shortened(whole[index], most);
  }
}
