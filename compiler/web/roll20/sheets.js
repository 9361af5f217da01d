// Reads a token's figures from its page and its character's sheet, and writes its bar.

const PIXELS_IN_A_UNIT = 70;
/** How long Roll20 may take to answer, before it is given up on. */
export const LONGEST_ANSWER_MS = 5000;

/** @param {unknown} it */
export const isBlank = (it) => it === undefined || it === null || String(it).trim() === "";

/** On the older sandbox, a sheet of the newer kind answers with its defaults, and not its figures. */
export const canAskSheets = () => parseFloat(String(Campaign().sandboxVersion)) >= 1.5;

/**
 * `getAttrByName` is never used, since it gives the sheet's default for what it cannot find.
 * @param {string} _characterid
 * @param {string} name
 */
export async function readFromSheet(_characterid, name) {
  if (canAskSheets()) {
    // Every later command waits for this one, so a sheet that never answers is given up on.
    /** @type {Promise<undefined>} */
    const tooLate = new Promise((resolve) => setTimeout(resolve, LONGEST_ANSWER_MS));
    const value = await Promise.race([getSheetItem(_characterid, name).catch(() => undefined), tooLate]);
    if (!isBlank(value)) return value;
  }
  const [attribute] = findObjs({ _type: "attribute", _characterid, name });
  return attribute ? attribute.get("current") : undefined;
}

/** @param {Roll20Object} token */
function widthInSquares(token) {
  const page = getObj("page", token.get("_pageid"));
  // A page with no grid has an increment of 0.
  const units = Number(page ? page.get("snapping_increment") : 0) || 1;
  return Math.max(1, Math.round(token.get("width") / (PIXELS_IN_A_UNIT * units)));
}

/** @param {Roll20Object} token @param {string} path */
export async function readFromToken(token, path) {
  if (path === "token.squares") return widthInSquares(token);
  for (const name of token.get("represents") ? path.split(" or ") : []) {
    const value = await readFromSheet(token.get("represents"), name);
    if (!isBlank(value)) return value;
  }
  return undefined;
}

/**
 * A script's changes raise no events, so the sheet and HealthColors have to be told.
 * @param {Roll20Object} token
 * @param {string} bar
 * @param {string | number} value
 */
export function writeBar(token, bar, value) {
  const hasColours = typeof HealthColors === "object" && HealthColors.Update;
  const before = hasColours && JSON.parse(JSON.stringify(token));
  const attribute = getObj("attribute", token.get(`${bar}_link`));
  if (attribute) attribute.setWithWorker({ current: String(value) });
  token.set({ [`${bar}_value`]: String(value) });
  if (hasColours) hasColours(token, before);
}
