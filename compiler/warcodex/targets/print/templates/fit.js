// Only the browser can tell what fits, since it breaks the lines and supplies any missing letter.

// In points.
const SMALLEST_TYPE = 8;
const LARGEST_ON_A_LEAF = 12;

const MOST_SPARE_MM = 40;

/** Text that is measured before its font has loaded is measured in another. */
async function whenFontsAreReady(layOut) {
  await Promise.allSettled([...document.fonts].map((face) => face.load()));
  layOut();
  document.documentElement.dataset.laidOut = "";
}

/** Gives each box the largest type at which it fits, and returns those that never do. */
function shrinkToFit(boxes, largest, isTooTall, step = 0.25) {
  let left = boxes;
  for (let points = largest; points >= SMALLEST_TYPE; points -= step) {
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

function fitLeaves() {
  for (const leaf of document.querySelectorAll(".fitted")) {
    if (shrinkToFit([leaf], LARGEST_ON_A_LEAF, runsOver).length > 0) {
      leaf.style.removeProperty("--type");
      leaf.classList.add("long");
      continue;
    }
    // Room to write takes what is left of the page.
    let spare = leaf.querySelector("[data-block=blanks]") ? MOST_SPARE_MM : 0;
    do leaf.style.setProperty("--spare", `${spare}mm`);
    while (runsOver(leaf) && (spare -= 2) >= 0);
  }
}

/** A leaf is as tall as the shorter paper allows, until its text pushes it further. */
function runsOver(leaf) {
  const { height, minHeight } = getComputedStyle(leaf);
  return parseFloat(height) > parseFloat(minHeight) + 1;
}
