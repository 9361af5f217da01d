// The GM's page.

import { Stop } from "../engine/values.js";
import { fieldView, pressIn } from "../widgets/field.js";
import { h } from "../widgets/tags.js";
import { pictureFinder } from "./bulletin.js";
import { button } from "./dom.js";
import { diceForm, inputsForm } from "./forms.js";
import { battlePanel, groupPanel, latest, logCards } from "./panels.js";

/** @import { Entry, Menu, MenuItem, Save } from "../engine/types.js" */
/** @import { GmScreen } from "./controller.js" */
/** @import { Child, ControlEvent, RollTable } from "./types.js" */

const LATEST_ENTRIES = 8;
// A longer menu shows this many, and folds the rest away.
const FIRST_ACTIONS = 6;

/** @param {GmScreen} screen */
function systemPicker(screen) {
  const { systems, system } = screen;
  if (systems.length === 1) return h("h1", {}, system.name);
  /** @param {ControlEvent} event */
  const onchange = ({ target }) => screen.pick(target.value);
  const options = systems.map(({ id, name }) => h("option", { value: id }, name));
  return h("h1", {}, h("select", { id: "system", "aria-label": "System", value: system.id, onchange }, options));
}

/** @param {GmScreen} screen */
function toolbar(screen) {
  /** @param {ControlEvent} event */
  const onTick = ({ target }) => screen.setTypesDice(target.checked);
  /** @param {ControlEvent} event */
  const onFile = ({ target }) => screen.load(target);
  const typed = { id: "typed", type: "checkbox", checked: screen.typesDice, onchange: onTick };
  return h(
    "header",
    { key: "toolbar", class: "toolbar" },
    systemPicker(screen),
    h("label", {}, h("input", typed), " I roll real dice"),
    h(
      "nav",
      {},
      button("Players' view", () => screen.showPlayers(), { id: "players", class: "plain" }),
      button("Save", () => screen.download(), { class: "plain", title: "Save to a file" }),
      button("Load", () => document.getElementById("file")?.click(), { class: "plain", title: "Load from a file" }),
      h("input", { id: "file", type: "file", accept: ".json,application/json", hidden: true, onchange: onFile }),
    ),
  );
}

/** @param {string} text @param {...Child} buttons */
const problemBox = (text, ...buttons) =>
  text && h("div", { key: text, class: "problem", role: "alert" }, h("span", {}, text), buttons);

/** @param {GmScreen} screen */
function notices(screen) {
  const unsaved = "This browser is not keeping the battle. Press Save before you close the page.";
  const { replaced } = screen;
  const back = replaced && button("Put back what was here", () => screen.putBack(replaced.text), { class: "small" });
  return [
    screen.storage.isFailing && problemBox(unsaved),
    problemBox(screen.fileProblem),
    replaced && h("div", { key: "replaced", class: "notice", role: "status" }, replaced.news, back),
  ];
}

/** @param {MenuItem[]} items @param {"actions" | "battles" | "procedures"} kind @param {GmScreen} screen */
function choices(items, kind, screen) {
  /** @param {MenuItem} menuItem */
  const choice = ({ name, title, about }) =>
    button(kind === "battles" ? [h("b", {}, title), h("small", {}, about)] : title, () => screen.ask({ kind, name }), {
      key: name,
      id: `do-${name}`,
      title: kind === "battles" ? undefined : about || undefined,
      "data-action": name,
      "aria-expanded": String(screen.asking?.name === name),
    });
  return h("div", { key: kind, class: kind, "data-menu": kind }, items.map(choice));
}

/** @param {GmScreen} screen */
function rollTables(screen) {
  const { tables } = screen.extras;
  /** @param {RollTable} rollTable */
  const words = ({ name, isMadeUp }) => [
    screen.system.charts[name].title,
    isMadeUp && h("small", {}, "not from the published rules"),
  ];
  /** @param {RollTable} table */
  const choice = (table) =>
    button(words(table), () => screen.ask({ kind: "table", name: table.name }), {
      id: `roll-${table.name}`,
      title: table.about || undefined,
      "data-table": table.name,
    });
  return tables.length > 0 && h("div", { class: "tables" }, tables.map(choice));
}

/** @param {string} title @param {Child} body */
const fold = (title, body) => body && h("details", { key: title }, h("summary", {}, title), body);

/** @param {MenuItem[]} actions @param {GmScreen} screen */
function actionMenu(actions, screen) {
  const count = actions.length > FIRST_ACTIONS + 2 ? FIRST_ACTIONS : actions.length;
  const [first, rest] = [actions.slice(0, count), actions.slice(count)];
  return [choices(first, "actions", screen), fold("More actions", rest.length > 0 && choices(rest, "actions", screen))];
}

/** What is always in view. @param {Menu} menu @param {Entry[]} entries @param {GmScreen} screen */
function controls(menu, entries, screen) {
  const { asking, dice } = screen;
  const form = dice?.question ? diceForm(dice.question, screen) : asking && inputsForm(asking, screen);
  const [last, isRunning] = [entries.at(-1), menu.battles.length === 0];
  return h(
    "section",
    { key: "play", class: isRunning || form ? "play docked" : "play", "aria-label": "Actions" },
    isRunning && last && latest(last, screen),
    !form && screen.chances.view(null),
    isRunning
      ? actionMenu(menu.actions, screen)
      : [h("h2", {}, "Start a battle"), choices(menu.battles, "battles", screen)],
    form || problemBox(screen.problem),
    h("div", { key: "history", class: "history" }, undo(entries, screen), redo(screen)),
  );
}

/** @param {Menu} menu @param {GmScreen} screen */
const extras = ({ procedures }, screen) =>
  h(
    "div",
    { key: "more", class: "more" },
    fold("One rule by itself", procedures.length > 0 && choices(procedures, "procedures", screen)),
    fold("Tables", rollTables(screen)),
    screen.engine.save.battle !== null && button("Put the battle away", () => screen.close(), { class: "plain small" }),
  );

/** @param {Entry[]} entries @param {GmScreen} screen */
function undo(entries, screen) {
  const last = entries.at(-1);
  const more = { id: "undo", class: "small", disabled: !last, title: "Ctrl+Z" };
  return button(last ? `Undo: ${last.title}` : "Undo", () => screen.undo(), more);
}

/** @param {GmScreen} screen */
function redo(screen) {
  const title = screen.engine.redoable;
  const more = { id: "redo", class: "small", disabled: title === null, title: "Ctrl+Shift+Z" };
  return button(title === null ? "Redo" : `Redo: ${title}`, () => screen.redo(), more);
}

/** @param {Entry[]} entries @param {GmScreen} screen */
function logSection(entries, screen) {
  const shown = screen.showsWholeLog ? entries : entries.slice(-LATEST_ENTRIES);
  const earlier =
    shown.length < entries.length && button("Show earlier", () => screen.showWholeLog(), { class: "plain small" });
  return h("section", { key: "log", class: "log", "aria-label": "Log" }, logCards(shown, screen), earlier);
}

// Typing in a form draws the page again, and a save is never changed in place.
/** @type {WeakMap<Save, ReturnType<typeof savedParts>>} */
const partsBySave = new WeakMap();

/**
 * What follows from the save alone.
 * @param {GmScreen} screen
 */
function savedParts(screen) {
  const { engine } = screen;
  const [view, menu, display] = [engine.view("gm"), engine.menu(), engine.display("gm")];
  const { battle } = view;
  const others = { label: battle ? "Not in this battle" : "As play has left them", units: view.others };
  const host = { pictureOf: pictureFinder(screen.pictures), actions: menu.actions.map(({ name }) => name) };
  /** @param {Event} event */
  const onclick = (event) => screen.press(pressIn(event));
  const reminder = battle?.reminder && h("p", { class: "notice", "data-reminder": true, tabindex: 0 }, battle.reminder);
  const field = display.length > 0 && h("div", { key: "field", onclick }, fieldView(display, host));
  const panels = [
    problemBox(view.warning),
    battle && battlePanel(battle, screen, field, reminder),
    others.units.length > 0 && groupPanel(others, screen),
  ].filter(Boolean);
  const state = panels.length > 0 && h("div", { key: "state", class: "state" }, panels);
  return { menu, state, entries: engine.log("gm") };
}

/** @param {GmScreen} screen */
function gmView(screen) {
  const { save } = screen.engine;
  const parts = partsBySave.get(save) ?? savedParts(screen);
  partsBySave.set(save, parts);
  const { menu, state, entries } = parts;
  return h(
    "main",
    { key: "table", class: state ? "beside" : "alone" },
    state,
    h(
      "div",
      { key: "side", class: "side" },
      controls(menu, entries, screen),
      extras(menu, screen),
      logSection(entries, screen),
    ),
  );
}

/**
 * What cannot be read is never written over, unless the GM says so.
 * @param {string} message
 * @param {GmScreen} screen
 */
function errorView(message, screen) {
  const advice = `${message} Nothing has been changed, and Save keeps a copy of it.`;
  const canUndo = !(screen.loaded instanceof Stop) && screen.engine.save.log.length > 0;
  return h(
    "main",
    { key: "stuck" },
    problemBox(
      advice,
      canUndo && undo(screen.engine.log("gm"), screen),
      button("Forget it, and start afresh", () => screen.forget(), { class: "small" }),
    ),
  );
}

/**
 * The save may be damaged, or a rule may fail while it is being shown, and the page must stay usable.
 * @param {GmScreen} screen
 */
function guarded(screen) {
  try {
    return gmView(screen);
  } catch (error) {
    if (!(error instanceof Stop)) throw error;
    return errorView(error.message, screen);
  }
}

/** @param {GmScreen} screen */
export function pageView(screen) {
  const news = h("p", { key: "news", class: "unseen", role: "status" }, screen.news);
  return [toolbar(screen), notices(screen), guarded(screen), news];
}
