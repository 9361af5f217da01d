// Tries what this script takes on trust about Roll20. It leaves the game as it found it.

import { dropdownQuery, textQuery } from "./command.js";
import { button, buttons, card, div, hint, part, row } from "./html.js";
import { canAskSheets, LONGEST_ANSWER_MS, readFromSheet, readFromToken, writeBar } from "./sheets.js";

/** @import { Choice } from "../engine/types.js" */
/** @import { Answer, Store } from "./types.js" */

// A write reaches the game a moment later.
const WRITING_MS = 1000;
const MARKS = "[[1d6]] @{x|y} %{x|y} ?{x} #x *x* <b> &";
const KEY = "a#2, b|c";

/** @param {string} what @param {boolean} isSo */
const result = (what, isSo) => row(part("trial", what), part("verdict", isSo ? "yes" : "NO", "b"));

async function keepsNotes() {
  const handout = createObj("handout", { name: "Warcodex self-test", inplayerjournals: "" });
  const notes = "<p>&#37;41 &#233;</p>";
  handout.set({ notes });
  // A callback that never comes must not hang us.
  const read = await new Promise((resolve) => {
    setTimeout(() => handout.get("notes", resolve), WRITING_MS);
    setTimeout(resolve, LONGEST_ANSWER_MS);
  });
  handout.remove();
  return read === notes;
}

/**
 * Lowers a bar by 1, sees whether the sheet follows, and puts it back.
 * @param {Roll20Object} token
 * @param {string} bar
 */
async function reachesSheet(token, bar) {
  const [link, before] = [token.get(`${bar}_link`), token.get(`${bar}_value`)];
  const attribute = getObj("attribute", link);
  const lowered = Number(before) - 1;
  writeBar(token, bar, lowered);
  await new Promise((resolve) => setTimeout(resolve, WRITING_MS));
  const read = await readFromSheet(token.get("represents"), attribute ? attribute.get("name") : link);
  writeBar(token, bar, before);
  return Number(read) === lowered;
}

/** @param {Roll20Object | undefined} token @param {number} bar @param {Set<string>} paths */
async function tokenRows(token, bar, paths) {
  if (!token) return [hint("Select a character's token and run this again, to see what is read.")];
  const rows = [row(part("trial", `Bar ${bar}`), part("verdict", token.get(`bar${bar}_value`)))];
  for (const path of paths) {
    const found = await readFromToken(token, path);
    rows.push(row(part("trial", path), part("verdict", found === undefined ? "NOT READ" : found)));
  }
  if (token.get(`bar${bar}_link`) && Number(token.get(`bar${bar}_value`)) > 1) {
    rows.push(result("Damage reaches the sheet", await reachesSheet(token, `bar${bar}`)));
  }
  return [hint("These should be the selected token's own figures."), ...rows];
}

/**
 * Its button comes back here with `answers`.
 * @param {Store} store
 * @param {Set<string>} paths
 * @param {Roll20Object[]} selected
 * @param {Answer[]} answers
 */
export async function selfTest({ bar }, paths, selected, answers) {
  const given = new Map(answers);
  if (given.size) {
    return card(
      "Self-test: buttons",
      result("A dropdown's answer arrives whole", given.get("key") === KEY),
      result("An inline roll arrives as its total", given.get("roll") === "7"),
    );
  }
  /** @type {Choice[]} */
  const options = [KEY, ""].map((key) => [key, key ? "Pick this (a, b: c)" : "Not this"]);
  const queries = [dropdownQuery("Dropdown", options), textQuery("Type 3+4 inside double square brackets", "")];
  return card(
    "Self-test: the Mod",
    hint("The next line should be plain text, with no roll, italics or bold, and end in one &."),
    div("says", part("marks", MARKS)),
    result("The sandbox is 1.5 or later, as newer sheets need", canAskSheets()),
    result("A handout keeps its notes", await keepsNotes()),
    ...(await tokenRows(selected[0], bar, paths)),
    buttons([button("Try a button", `!warcodex test --key ${queries[0]} --roll ${queries[1]}`, true)]),
    hint("Last, link a token, edit its bar, restart the sandbox, and see that the menu agrees."),
  );
}
