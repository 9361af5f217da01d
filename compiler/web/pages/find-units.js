import { all, one } from "./dom.js";

/** @param {string} text */
const withoutAccents = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/** Narrows the index's lists of units to those whose names hold every word typed. */
export function startFinding() {
  const input = document.querySelector("#find");
  if (!(input instanceof HTMLInputElement)) return;
  input.addEventListener("input", () => {
    const words = withoutAccents(input.value).split(/\s+/).filter(Boolean);
    let found = 0;
    for (const system of all(document, ".system")) {
      const rows = all(system, ".units tr");
      for (const row of rows) {
        const name = withoutAccents(one(row, "th").textContent ?? "");
        row.hidden = !words.every((word) => name.includes(word));
      }
      const shown = rows.filter((row) => !row.hidden).length;
      for (const line of all(system, ":scope > p")) line.hidden = words.length > 0;
      system.hidden = words.length > 0 && shown === 0;
      if (words.length && shown) one(system, "details").setAttribute("open", "");
      found += shown;
    }
    one(document, ".find [role=status]").textContent = words.length ? `${found || "None"} found` : "";
  });
}
