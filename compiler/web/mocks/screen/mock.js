// Plays scenarios on the page as a GM would, and reads what it then shows.

import { serve } from "../jobs.js";
import { systemData, systemIn } from "../system-data.js";
import { compilePage } from "./browser.js";

/** @import { BattleView, Card, Entry, FieldView, Save, Widget } from "../../engine/types.js" */
/** @import { Members } from "../types.js" */
/** @import { LiveNode, MockNode } from "./browser.js" */

/** @type {Record<string, string>} */
const BUTTONS = { act: "data-action", apply: "data-offer", edit: "data-edit", table: "data-table" };

/** @typedef {ReturnType<ReturnType<typeof compilePage>>} OpenPage */
/** @typedef {{ battle: BattleView | null, display: Widget[], log: Entry[] }} Bulletin */
/** @typedef {{ verb: string, name: string, answers: [string, string][], dice: [number, number][], save?: Save }} Move */

const storage = new Map();
/** @type {ReturnType<typeof compilePage>} */
let open;
/** @type {OpenPage} */
let page;
let campaign = "";
let rolledActions = 0;

/**
 * Plays one scenario from a blank save.
 * @param {string} system
 * @param {Move[]} moves
 * @param {object[]} seen
 */
async function playScenario(system, moves, seen) {
  const key = `warcodex/${campaign}/${system}`;
  storage.delete(key);
  const [picker] = page.root.all("id", "system");
  await (picker ? page.after(() => set(picker, system)) : page.hearOfStorage());

  for (const move of moves) {
    const newest = page.root.all("data-entry")[0]?.attributes["data-entry"];
    if (move.save) storage.set(key, JSON.stringify(move.save));
    if (move.verb === "reload") page = open(storage);
    else if (move.verb === "resume") await page.hearOfStorage();
    else await play(page, move);
    const [alert] = page.root.all("role", "alert");
    if (alert) throw new Error(`the page says: ${alert.text}`);
    const isLogged = move.verb in BUTTONS;
    const entry = isLogged ? page.root.one("data-entry") : null;
    if (entry && entry.attributes["data-entry"] === newest) throw new Error("nothing was logged");
    const { battle, units } = JSON.parse(storage.get(key));
    seen.push({ battle, units, ...look(page.root, page.players.sent, entry) });
  }
}

/** @param {LiveNode} control @param {string} text */
function set(control, text) {
  const { type } = control.attributes;
  /** @param {LiveNode} node @returns {boolean} */
  const offers = (node) => node.childNodes.some((it) => it.value === text || offers(it));
  if (control.tag === "select" && !offers(control)) {
    throw new Error(`${control.attributes.id} does not offer ${text}`);
  }
  if (type === "checkbox") control.checked = text === "true";
  else control.value = text;
  (control.oninput ?? control.onchange)({ target: control });
}

/** @param {LiveNode} form */
const submit = (form) => form.onsubmit({ preventDefault() {} });

/** @param {OpenPage} openPage @param {Move} move */
async function play({ root, after }, { verb, name, answers, dice }) {
  const left = [...dice];
  /** @param {number} [sides] */
  function roll(sides) {
    const die = left.shift();
    if (!die) throw new Error("it rolls more dice than the rules do");
    if (sides && sides !== die[0]) throw new Error(`it rolls a d${sides} for a d${die[0]}`);
    return die;
  }
  Math.random = () => {
    const [sides, face] = roll();
    return (face - 0.5) / sides;
  };
  // The page's own dice and real ones take turns, two actions at a time.
  const [typed, typesDice] = [root.one("id", "typed"), rolledActions % 4 >= 2];
  if (dice.length) rolledActions += 1;
  if (dice.length && typed.checked !== typesDice) set(typed, String(typesDice));

  const attribute = BUTTONS[verb];
  await after((attribute ? root.one(attribute, name) : root.one("id", "undo")).onclick);
  for (const [control, text] of answers) {
    // A blank place at the end of a list may have closed up already.
    if (text || root.all("name", control).length) set(root.one("name", control), text);
  }
  for (const form of root.all("data-form", "inputs")) await after(() => submit(form));

  while (root.all("data-dice").length && !root.all("role", "alert").length) {
    const asked = root.one("data-dice");
    const [count, sides] = asked.attributes["data-dice"].split("d").map(Number);
    if (asked.tag === "input") {
      set(asked, Array.from({ length: count }, () => roll(sides)[1]).join(" "));
      await after(() => submit(root.one("data-form", "dice")));
    } else {
      // A button stands for several faces of a custom die, so it cannot give the one wanted.
      await after(root.one("id", "roll-the-rest").onclick);
    }
  }
  if (left.length && !root.all("role", "alert").length) {
    throw new Error("it rolls fewer dice than the rules do");
  }
}

/** @param {LiveNode} node */
const partsOf = (node) => node.all("data-part").map((it) => [it.attributes["data-part"], it.text]);
/** @param {MockNode} node @param {string} name @param {string} [value] */
const textOf = (node, name, value) =>
  node
    .all(name, value)
    .map((it) => it.text)
    .join("");

/** @param {LiveNode | null} entry @param {string} audience */
function cardIn(entry, audience) {
  return entry?.all("data-card", audience).flatMap((half) => [partsOf(entry)[0], ...partsOf(half)]) ?? [];
}

/** @param {LiveNode} root */
function panelIn(root) {
  /** @param {string} owner @param {LiveNode} list */
  const figures = (owner, list) =>
    list.all("data-line").map((line) => {
      const [label, text] = partsOf(line).map(([, words]) => words);
      const [meter] = line.all("max");
      if (meter && String(meter.value) !== text) throw new Error(`the bar of ${label} is wrong`);
      return [owner, label, text, meter ? Number(meter.attributes.max) : null];
    });
  return root.all("data-battle").flatMap((battle) =>
    battle.all("data-state").flatMap((list) => {
      const unit = list.parent?.attributes["data-unit"] !== undefined && list.parent;
      return figures(unit ? textOf(unit, "data-part", "name") : "", list);
    }),
  );
}

/** @param {LiveNode} root @param {Bulletin | null} sent To the players. @param {LiveNode | null} entry */
function look(root, sent, entry) {
  const [over] = root.all("data-over");
  const results = over ? partsOf(over).map(([, text]) => text) : [];
  /** @param {LiveNode} liveNode */
  const offer = ({ attributes, text }) => [attributes["data-offer"], text];
  const actions = root.all("data-menu", "actions").flatMap((menu) => menu.all("data-action"));
  /** @type {Members} */
  const seen = {
    menu: actions.map((it) => it.attributes["data-action"]),
    is_over: Boolean(over),
    phase: textOf(root, "data-phase"),
    reminder: textOf(root, "data-reminder"),
    results: results.flatMap((text, at) => (at % 2 ? [[results[at - 1], text]] : [])),
    panel: { gm: panelIn(root) },
    cards: { public: cardIn(entry, "public"), gm: cardIn(entry, "gm") },
    offers: entry ? entry.all("data-offer").map(offer) : [],
  };

  if (!sent) throw new Error("the players are sent nothing");
  seen.display = { gm: page.gmScreen.engine.display("gm"), public: sent.display };
  if (!sent.display.length) seen.panel.public = sent.battle ? panelSent(sent.battle) : [];
  const { reminder = "", results: told = [], groups = [] } = sent.battle ?? {};
  const secrets = [
    ...sent.log.flatMap((it) => [it.gm ?? [], it.offers].flat()),
    ...groups.flatMap(({ units }) => units.flatMap((it) => it.figures)),
    ...told,
    ...(reminder ? [reminder] : []),
  ];
  if (secrets.length) throw new Error(`the players are sent ${JSON.stringify(secrets[0])}`);
  const theirs = sent.log.find(({ id }) => String(id) === entry?.attributes["data-entry"])?.public;
  if (!isDrawnFrom(theirs, seen.cards.public)) throw new Error("the players are sent another card");
  return seen;
}

/** @param {BattleView} battle */
function panelSent({ state, groups }) {
  /** @param {string} owner @param {FieldView[]} lines */
  const figures = (owner, lines) => lines.map(({ label, text, max }) => [owner, label, text, max]);
  return [...figures("", state), ...groups.flatMap(({ units }) => units.flatMap((it) => figures(it.name, it.state)))];
}

/**
 * Players may be told less than the public card says, but nothing else.
 * @param {Card | null | undefined} card
 * @param {string[][]} parts
 */
function isDrawnFrom(card, parts) {
  if (!card) return parts.length === 0;
  const whole = parts.map(([, text]) => text).join(" ");
  const texts = [card.title, card.says, ...card.inputs, ...card.lines.flatMap((it) => [...it.dice, ...it.notes])];
  return texts.flatMap((text) => text.split(/(?<=[.!?]) /)).every((sentence) => whole.includes(sentence));
}

export const Mock = serve({
  load(script, moduleId) {
    [open, campaign] = [compilePage(script), moduleId];
    page = open(storage);
  },
  async play(system, moves) {
    /** @type {object[]} */
    const seen = [];
    await playScenario(system, moves, seen).catch(({ message }) => seen.push({ error: message }));
    return seen;
  },
  data: (id) => systemData(systemIn(page.systems, id)),
});
