// Foundry sends every whisper and every journal to every browser. So what a card tells the GM alone
// is kept in the GMs' own browsers, and the whisper and the save hold only its id.

import { cardHtml, notice } from "./html.js";

/** @import { Card, Save } from "../engine/types.js" */
/** @import { Kept, Queried } from "./types.js" */

const QUERY = "warcodex.kept";
// A browser has about ten times this for all its modules. The oldest go first.
const MOST_LETTERS = 500_000;
const LONGEST_SHARING_MS = 2000;
const ELSEWHERE = "The rest is in the browsers of the GMs who were there.";

/** @type {Map<string, Kept>} */
const known = new Map();
/** @type {WeakMap<Kept, string>} */
const ids = new WeakMap();

/** @param {string} id */
const storageKey = (id) => `warcodex-kept/${id}`;
/** @param {string} id */
const stored = (id) => JSON.parse(localStorage.getItem(storageKey(id)) ?? "null");

/** @param {Kept} secret @param {string} id */
function keep(secret, id = ids.get(secret) ?? `k${foundry.utils.randomID()}`) {
  if (known.has(id)) return id;
  known.set(id, secret);
  ids.set(secret, id);
  const text = JSON.stringify(secret);
  /** @type {[id: string, letters: number][]} */
  const index = [...(stored("index") ?? []), [id, text.length]];
  let letters = index.reduce((sum, [, length]) => sum + length, 0);
  while (letters > MOST_LETTERS && index.length > 1) {
    const [[oldest, length]] = index.splice(0, 1);
    localStorage.removeItem(storageKey(oldest));
    letters -= length;
  }
  try {
    localStorage.setItem(storageKey("index"), JSON.stringify(index));
    localStorage.setItem(storageKey(id), text);
  } catch {
    // The storage is full, so it lasts until the next reload. Play does not depend on it.
  }
  return id;
}

/** @param {string} id @returns {Kept | null} */
const kept = (id) => known.get(id) ?? stored(id);

/** Takes what other GMs keep. It comes as data, since any user can send a query. */
export function shareKept() {
  /** @param {{ id: string, secret: Kept }} shared */
  const take = async ({ id, secret }) => void (/^k\w+$/.test(id) && !kept(id) && keep(secret, id));
  Object.assign(CONFIG.queries, { [QUERY]: take });
}

/** @param {Kept} secret */
export const keptHtml = (secret) => ("reminder" in secret ? notice("reminder", secret.reminder) : cardHtml(secret));

/**
 * What stands for a secret in a whisper, once each GM who is here has it.
 * @param {Kept} secret
 */
export async function placeholderFor(secret) {
  const id = keep(secret);
  const others = game.users.contents.filter((it) => it.isGM && it.active && it.id !== game.user.id);
  const queried = /** @type {Queried[]} */ (/** @type {unknown} */ (others));
  await Promise.allSettled(queried.map((it) => it.query(QUERY, { id, secret }, { timeout: LONGEST_SHARING_MS })));
  const standIn = "reminder" in secret ? "" : cardHtml({ title: secret.title, says: ELSEWHERE });
  return `<div data-section="kept" data-name="${id}">${standIn}</div>`;
}

/** @param {HTMLElement} message */
export function showKept(message) {
  for (const place of /** @type {NodeListOf<HTMLElement>} */ (message.querySelectorAll('[data-section="kept"]'))) {
    const secret = game.user.isGM && kept(place.dataset.name ?? "");
    if (secret) place.innerHTML = keptHtml(secret);
  }
}

/**
 * The save with only the title of each card for the GM.
 * @param {Save} save
 * @returns {Save}
 */
export function withCardsKept(save) {
  /** @param {Card} card */
  const standIn = (card) => ({ title: card.title, inputs: [], says: "", lines: [], kept: keep(card) });
  return { ...save, log: save.log.map((it) => (!it.gm || "kept" in it.gm ? it : { ...it, gm: standIn(it.gm) })) };
}

/** A card of the log, whole if this browser has it. @param {(Card & { kept?: string }) | null} card */
export const keptCard = (card) => /** @type {Card | null} */ ((card?.kept && kept(card.kept)) || card);
