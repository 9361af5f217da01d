import { one } from "./dom.js";

/** @typedef {{ file: string, cases: number, exhaustive: boolean, differences: number }} FileResult */

/**
 * `warcodex verify` writes a script that calls this, and the next build removes that script.
 * @param {{ whole: boolean, files: FileResult[] }} results
 */
export function showVerified({ whole, files }) {
  /** @param {number} n */
  const number = (n) => n.toLocaleString("en");
  /** @param {number} n @param {string} noun */
  const counted = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;
  const failed = files.filter((it) => it.differences);
  const cases = files.reduce((sum, it) => sum + it.cases, 0);
  const part = whole ? "" : " Only a part of the build was verified.";
  const verdict = failed.length
    ? `${counted(failed.length, "file")} did not agree with the rules.`
    : `${counted(cases, "case")} in ${counted(files.length, "file")} agreed with the rules.`;

  const section = one(document, "#verified");
  one(section, "p").textContent = `When last verified, ${verdict}${part}`;
  const details = /** @type {HTMLDetailsElement} */ (one(section, "details"));
  details.hidden = false;
  details.open = failed.length > 0;
  for (const it of [...failed, ...files.filter((it) => !it.differences)]) {
    const tried = it.exhaustive ? "Exhaustive" : it.cases ? "Sampled" : "Untried";
    const coverage = it.differences ? "Failed" : it.file.endsWith(".pdf") ? "Unchanged" : tried;
    const row = /** @type {HTMLTableSectionElement} */ (one(section, "tbody")).insertRow();
    for (const text of [it.file, number(it.cases), coverage]) row.insertCell().textContent = text;
    row.classList.toggle("failed", it.differences > 0);
  }
}
