// All that the players are told.

import { plainCard, plainLine } from "../engine/card.js";
import { winnerLine } from "../engine/panel.js";
import { lookOf } from "../widgets/field.js";

/** @import { Engine } from "../engine/engine.js" */
/** @import { Card, Entry, Widget } from "../engine/types.js" */
/** @import { Bulletin, Extras, Pictures } from "./types.js" */

const LATEST_ENTRIES = 3;

/** A second copy of a unit has the picture of the first. @param {Pictures} pictures */
export const pictureFinder = (pictures) => (/** @type {string} */ key) => {
  const found = pictures.get(key.split("#")[0]);
  return found && (pictures.get(found) ?? found);
};

/** @param {Widget[]} all @returns {Widget[]} */
const cardsIn = (all) => all.flatMap((it) => (it.kind === "card" ? [it] : cardsIn(it.parts ?? [])));

/**
 * The sentences that hold no figure, but for any in a name. Once one has been left out, a later one
 * must name a unit, since “It is destroyed” would no longer say what.
 * @param {string} text
 * @param {string[]} names The longest first.
 */
function withoutFigures(text, names) {
  const masked = names.reduce((rest, name) => rest.replaceAll(name, "\0".repeat(name.length)), text);
  const kept = [];
  let isWhole = true;
  for (const { 0: sentence, index } of masked.matchAll(/\S.*?(?:[.!?](?=\s)|$)/gs)) {
    // What a colon leads to is figures too.
    if (/\d|:$/.test(sentence)) isWhole = false;
    else if (isWhole || sentence.includes("\0")) kept.push(text.slice(index, index + sentence.length));
  }
  return kept.join(" ");
}

/**
 * Players who could add up an army's losses would soon know its numbers.
 * @param {Card} card
 * @param {string[]} names
 */
function inWordsAlone({ title, says, lines }, names) {
  const notes = lines.flatMap((it) => it.notes.map((note) => withoutFigures(note, names))).filter(Boolean);
  const rest = notes.length ? [{ ...plainLine("", ""), value: null, notes }] : [];
  return plainCard(title, withoutFigures(says, names), rest);
}

/**
 * The newest entry also says how each unit that it changed now looks.
 * @param {Engine} engine
 * @param {Entry[]} entries
 * @param {Widget[]} cards
 */
function withNoFigures(engine, entries, cards) {
  const roster = engine.roster();
  const units = roster.reach(Object.keys(engine.save.units).map((key) => roster.unit(key)));
  const names = units.map(({ name }) => name).filter((name) => /\p{L}/u.test(name));
  names.sort((a, b) => b.length - a.length);
  const newest = engine.log("gm").at(-1);
  const looks = cards.flatMap(({ key = "", label, parts = [] }) => {
    const bar = newest?.changed.includes(key) && parts.find(({ kind }) => kind === "bar");
    return bar ? [plainLine(label, bar.isRough ? lookOf(bar) : `${bar.value} of ${bar.max}`)] : [];
  });
  return entries.map((entry) => {
    const card = inWordsAlone(/** @type {Card} */ (entry.public), names);
    if (entry.id === newest?.id) card.lines.push(...looks);
    return { ...entry, public: card };
  });
}

/** @param {Engine} engine @param {Extras} extras @param {Pictures} pictures @returns {Bulletin} */
export function bulletinOf(engine, { hidesFigures }, pictures) {
  const [{ battle }, display] = [engine.view("public"), engine.display("public")];
  const found = engine.battleIn(engine.roster());
  const [winner] = found ? winnerLine(found.unit, found.rules) : [];
  const [cards, entries] = [cardsIn(display), engine.log("public").slice(-LATEST_ENTRIES)];
  return {
    title: battle ? battle.title : engine.system.name,
    phase: battle?.phase ?? "",
    ending: winner ? `${winner.label}: ${winner.value}` : battle?.isOver ? "The battle is over" : "",
    battle: display.length ? null : battle,
    display,
    log: hidesFigures ? withNoFigures(engine, entries, cards) : entries,
    pictures: cards.map(({ key = "" }) => [key, pictureFinder(pictures)(key)]),
  };
}
