// The whole page, for the GM or for the players.

import { Stop } from "../engine/values.js";
import { h } from "../widgets/tags.js";
import { button } from "./dom.js";
import { diceForm, inputsForm } from "./forms.js";
import { battlePanel, groupPanel, logCards } from "./panels.js";

/** @import { BattleView, Entry, Menu, MenuItem, Save } from "../engine/types.js" */
/** @import { GmScreen } from "./controller.js" */
/** @import { Child, ControlEvent, RollTable } from "./types.js" */

const LATEST_ENTRIES = 8;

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
      h("a", { id: "players", href: "#players" }, "Players' view"),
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
    button(kind === "battles" ? [h("b", {}, title), h("small", {}, about)] : title, () => screen.choose(name, kind), {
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
  const tables = screen.tables[screen.system.id];
  /** @param {RollTable} rollTable */
  const words = ({ name, isMadeUp }) => [
    screen.system.charts[name].title,
    isMadeUp && h("small", {}, "not from the published rules"),
  ];
  /** @param {RollTable} table */
  const choice = (table) =>
    button(words(table), () => screen.rollOn(table), {
      id: `roll-${table.name}`,
      title: table.about || undefined,
      "data-table": table.name,
    });
  return tables.length > 0 && h("div", { class: "tables" }, tables.map(choice));
}

/** @param {string} title @param {Child} body */
const fold = (title, body) => body && h("details", { key: title }, h("summary", {}, title), body);

/** @param {{ battle: BattleView | null }} view @param {Menu} menu @param {GmScreen} screen */
function controls({ battle }, menu, screen) {
  const { asking, dice } = screen;
  const question = dice?.question;
  const form = question ? diceForm(question, screen) : asking && inputsForm(asking, screen);
  const isRunning = battle && !battle.isOver;
  const hasRules = menu.procedures.length > 0;
  const hasBattle = screen.engine.save.battle !== null;
  return h(
    "section",
    { key: "play", class: "play", "aria-label": "Actions" },
    menu.battles.length > 0 && [h("h2", {}, "Start a battle"), choices(menu.battles, "battles", screen)],
    battle?.reminder && h("p", { class: "notice", "data-reminder": true }, battle.reminder),
    isRunning && choices(menu.actions, "actions", screen),
    h(
      "div",
      { key: "more", class: "more" },
      fold("One rule by itself", hasRules && choices(menu.procedures, "procedures", screen)),
      fold("Tables", rollTables(screen)),
      hasBattle && button("Put the battle away", () => screen.close(), { class: "plain small" }),
    ),
    form || problemBox(screen.problem),
  );
}

/** @param {Entry[]} entries @param {GmScreen} screen */
function undo(entries, screen) {
  const last = entries[entries.length - 1];
  const more = { id: "undo", class: "small", disabled: !last, title: "Ctrl+Z" };
  return button(last ? `Undo: ${last.title}` : "Undo", () => screen.undo(), more);
}

/** @param {Entry[]} entries @param {GmScreen | null} screen */
function logSection(entries, screen) {
  const shown = screen?.showsWholeLog ? entries : entries.slice(-LATEST_ENTRIES);
  const earlier =
    screen &&
    shown.length < entries.length &&
    button("Show earlier", () => screen.showWholeLog(), { class: "plain small" });
  return h(
    "section",
    { key: "log", class: "log" },
    h("header", {}, h("h2", {}, "Log"), screen && undo(entries, screen)),
    entries.length ? [logCards(shown, screen), earlier] : h("p", { class: "faint" }, "Nothing has happened yet."),
  );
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
  const view = engine.view("gm");
  const others = { label: view.battle ? "Not in this battle" : "As play has left them", units: view.others };
  const panels = [
    problemBox(view.warning),
    view.battle && battlePanel(view.battle, screen),
    others.units.length > 0 && groupPanel(others, screen),
  ].filter(Boolean);
  const state = panels.length > 0 && h("div", { key: "state", class: "state" }, panels);
  return { view, menu: engine.menu(), state, log: logSection(engine.log("gm"), screen) };
}

/** @param {GmScreen} screen */
function gmView(screen) {
  const { save } = screen.engine;
  const parts = (!screen.showsWholeLog && partsBySave.get(save)) || savedParts(screen);
  partsBySave.set(save, parts);
  const { view, menu, state, log } = parts;
  return h(
    "main",
    { key: "table", class: state ? "beside" : "alone" },
    state,
    h("div", { key: "side", class: "side" }, controls(view, menu, screen), log),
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

/** @param {GmScreen} screen */
function playersView(screen) {
  const { battle } = screen.engine.view("public");
  const waiting = h("p", { class: "faint" }, "No battle is under way.");
  return h(
    "main",
    { key: "players", class: "beside" },
    h("div", { class: "state" }, battle ? battlePanel(battle, null) : waiting),
    h("div", { class: "side" }, logSection(screen.engine.log("public"), null)),
  );
}

/**
 * The save may be damaged, or a rule may fail while it is being shown, and the page must stay usable.
 * @param {GmScreen} screen
 * @param {(screen: GmScreen) => Child} view
 * @param {(message: string, screen: GmScreen) => Child} otherwise
 */
function guarded(screen, view, otherwise) {
  try {
    return view(screen);
  } catch (error) {
    if (!(error instanceof Stop)) throw error;
    return otherwise(error.message, screen);
  }
}

/** @param {GmScreen} screen */
export function pageView(screen) {
  if (location.hash !== "#players") {
    const news = h("p", { key: "news", class: "unseen", role: "status" }, screen.news);
    return [toolbar(screen), notices(screen), guarded(screen, gmView, errorView), news];
  }
  const back = h("nav", {}, h("a", { href: "#gm" }, "GM's view"));
  return [
    h("header", { key: "theirs", class: "toolbar" }, h("h1", {}, screen.system.name), back),
    guarded(screen, playersView, () => problemBox("There is nothing to show. Ask the GM.")),
  ];
}
