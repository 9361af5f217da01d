// The toolbar's controls, which choose what is printed.

const MOST_COPIES = 50;

/**
 * A list of all, or one. The address holds the choice, as in `cards.html#horde,town-guard`, so that
 * the index can link to it. Gives a function that tells the ids that are chosen.
 * @param {string} label
 * @param {string[][]} items Each is an id and a name.
 * @param {() => void} changed
 * @returns {() => Set<string | undefined>}
 */
export function offerChoice(label, items, changed) {
  const select = labelled(label, document.createElement("select"));
  const several = new Option("Those of one battle");
  select.append(new Option("All"), several);
  for (const [id, name] of items) select.append(new Option(name, id));
  select.addEventListener("change", () => {
    if (!several.selected) location.hash = select.selectedIndex ? select.value : "";
  });
  addEventListener("hashchange", changed);
  return () => {
    const [ids, asked] = [items.map(([id]) => id), location.hash.slice(1).split(",")];
    const found = ids.filter((id) => asked.includes(id));
    several.hidden = found.length < 2;
    select.selectedIndex = found.length === 1 ? 2 + ids.indexOf(found[0]) : Math.min(found.length, 1);
    return new Set(found.length ? found : ids);
  };
}

/**
 * @param {string} label
 * @param {number} start
 * @param {() => void} changed
 * @param {number} [most]
 */
export function offerNumber(label, start, changed, most = MOST_COPIES) {
  const input = labelled(label, document.createElement("input"));
  Object.assign(input, { type: "number", min: 1, max: most, value: start, onchange: changed });
  return input;
}

/**
 * A number that is out of range is put right where it was typed.
 * @param {HTMLInputElement} input
 */
export function numberIn(input) {
  input.valueAsNumber = Math.min(Math.max(Math.round(input.valueAsNumber) || 1, 1), Number(input.max));
  return input.valueAsNumber;
}

/**
 * @template {HTMLElement} T
 * @param {string} text
 * @param {T} control
 */
function labelled(text, control) {
  const label = document.createElement("label");
  label.append(text, control);
  document.querySelector(".toolbar button")?.before(label);
  return control;
}
