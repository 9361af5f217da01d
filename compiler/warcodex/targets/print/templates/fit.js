// Fonts differ from one computer to the next, so only the browser can tell what fits.

const TYPE_SIZES = [10, 9.5, 9, 8.5, 8];

/** Gives each box the largest type at which it fits, and returns those that never do. */
function shrinkToFit(boxes, isTooTall) {
  let left = boxes;
  for (const points of TYPE_SIZES) {
    for (const box of left) box.style.setProperty("--type", `${points}pt`);
    left = left.filter((box) => isTooTall(box) || wideTables(box).length > 0);
  }
  // Breaking a word inside a table is the last resort, since it could as well break a number.
  for (const table of left.flatMap(wideTables)) table.classList.add("cramped");
  return left.filter(isTooTall);
}

function wideTables(box) {
  const tables = [...box.querySelectorAll("table")];
  return tables.filter((table) => table.offsetWidth > table.parentElement.offsetWidth + 1);
}

/** A leaf is as tall as the shorter paper allows until its text pushes it further. */
function fitLeaves() {
  const isTooTall = (leaf) => {
    const { height, minHeight } = getComputedStyle(leaf);
    return parseFloat(height) > parseFloat(minHeight) + 1;
  };
  shrinkToFit([...document.querySelectorAll(".fitted")], isTooTall);
}
