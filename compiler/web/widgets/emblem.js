// A coat of arms for whatever has no picture. The same name always gives the same one.

const COLOURS = ["#9b2420", "#23508f", "#2c6b3a", "#5d3380", "#2a2623", "#b4541a", "#166b73", "#7a2049"];
const METALS = ["#e9bf4c", "#f1ece0"];
const SHIELD = "M2 2H38V22Q38 38 20 46Q2 38 2 22Z";
// Plain, per pale, per fess, per bend, quarterly, a chief, a chevron, and per saltire.
const DIVISIONS = [
  "",
  "M20 0H40V48H20Z",
  "M0 22H40V48H0Z",
  "M0 0L40 44V0Z",
  "M20 0H40V22H0V48H20Z",
  "M0 0H40V10H0Z",
  "M0 42L20 18L40 42V48H0Z",
  "M0 0L40 44V0L0 44Z",
];
// A star, a tower, a sword, a crescent, a crown, a lozenge, a cross, an arrow, a bolt and three peaks.
const CHARGES = [
  "M20 11L23 19H31L24.5 24L27 32L20 27L13 32L15.5 24L9 19H17Z",
  "M12 12H15V15H18.5V12H21.5V15H25V12H28V19H26V33H22V28H18V33H14V19H12Z",
  "M20 8L22.5 12V27H27V30H21.5V37H18.5V30H13V27H17.5V12Z",
  "M14 13A11 11 0 1 0 26 13A8 8 0 1 1 14 13Z",
  "M10 14L15.5 21L20 12L24.5 21L30 14L28 30H12Z",
  "M20 10L29 22L20 35L11 22Z",
  "M16 11H24L22 20L31 18V26L22 24L24 34H16L18 24L9 26V18L18 20Z",
  "M20 9L29 22L22 19V35H18V19L11 22Z",
  "M23 9L12 24H19L16 37L28 19H21Z",
  "M8 30L14 18L17 23L21 12L26 23L28 20L32 30Z",
];

/** As the address of an SVG image, 40 wide by 48 high. @param {string} name */
export function emblem(name) {
  // FNV-1a.
  let seed = 2166136261;
  for (const letter of name) seed = Math.imul(seed ^ Number(letter.codePointAt(0)), 16777619) >>> 0;
  // Its low bits are poorly mixed.
  seed = Math.imul(seed ^ (seed >>> 15), 2246822507) >>> 5;
  /** @param {string[]} items */
  function pick(items) {
    const item = items[seed % items.length];
    seed = Math.floor(seed / items.length);
    return item;
  }
  const [charge, field] = [pick(CHARGES), pick(COLOURS)];
  const other = pick(COLOURS.filter((it) => it !== field));
  const svg =
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 48"><clipPath id="s"><path d="${SHIELD}"/></clipPath>` +
    `<path d="${SHIELD}" fill="${field}"/><path d="${pick(DIVISIONS)}" fill="${other}" clip-path="url(#s)"/>` +
    `<path d="${charge}" fill="${pick(METALS)}"/><path d="${SHIELD}" fill="none" stroke="#8d8377" stroke-width="1.5"/></svg>`;
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}
