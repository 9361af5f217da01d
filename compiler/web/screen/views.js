// The whole page, for the GM or for the players.

import { Stop } from "../engine/values.js";
import { button, h } from "./dom.js";
import { diceForm, inputsForm } from "./forms.js";
import { battlePanel, groupPanel, logCards } from "./panels.js";

const LATEST_ENTRIES = 8;

function systemPicker(screen) {
  const { systems, system } = screen;
  if (systems.length === 1) return h("h1", {}, system.name);
  const onchange = ({ target }) => screen.pick(target.value);
  const options = systems.map(({ id, name }) => h("option", { value: id }, name));
  return h("h1", {}, h("select", { id: "system", "aria-label": "System", value: system.id, onchange }, options));
}

function toolbar(screen) {
  const typed = { id: "typed", type: "checkbox", checked: screen.typesDice };
  typed.onchange = ({ target }) => screen.setTypesDice(target.checked);
  const file = { id: "file", type: "file", accept: ".json,application/json", hidden: true };
  file.onchange = ({ target }) => screen.load(target);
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
      button("Load", () => document.getElementById("file").click(), { class: "plain", title: "Load from a file" }),
      h("input", file),
    ),
  );
}

const problemBox = (text, ...buttons) =>
  text && h("div", { key: text, class: "problem", role: "alert" }, h("span", {}, text), buttons);

function notices(screen) {
  const unsaved = "This browser is not keeping the battle. Press Save before you close the page.";
  const back = button("Put back what was here", () => screen.putBack(), { class: "small" });
  return [
    screen.storage.isFailing && problemBox(unsaved),
    problemBox(screen.fileProblem),
    screen.replaced && h("div", { key: "replaced", class: "notice", role: "status" }, screen.replaced.news, back),
  ];
}

function choices(items, kind, screen) {
  const choice = ({ name, title, about }) =>
    button(kind === "battles" ? [h("b", {}, title), h("small", {}, about)] : title, () => screen.choose(name, kind), {
      key: name,
      id: `do-${name}`,
      title: kind === "battles" ? undefined : about || undefined,
      "data-action": name,
      "aria-expanded": String(Boolean(screen.asking) && screen.asking.name === name),
    });
  return h("div", { key: kind, class: kind, "data-menu": kind }, items.map(choice));
}

function rollTables(screen) {
  const tables = screen.tables[screen.system.id];
  const words = ({ name, isMadeUp }) => [
    screen.system.charts[name].title,
    isMadeUp && h("small", {}, "not from the published rules"),
  ];
  const choice = (table) =>
    button(words(table), () => screen.rollOn(table), {
      id: `roll-${table.name}`,
      title: table.about || undefined,
      "data-table": table.name,
    });
  return tables.length > 0 && h("div", { class: "tables" }, tables.map(choice));
}

const fold = (title, body) => body && h("details", { key: title }, h("summary", {}, title), body);

function controls({ battle }, menu, screen) {
  const { asking, dice } = screen;
  const question = dice && dice.question;
  const form = question ? diceForm(question, screen) : asking && inputsForm(asking, screen);
  const isRunning = Boolean(battle) && !battle.isOver;
  const hasRules = menu.procedures.length > 0;
  const hasBattle = screen.engine.save.battle !== null;
  return h(
    "section",
    { key: "play", class: "play", "aria-label": "Actions" },
    menu.battles.length > 0 && [h("h2", {}, "Start a battle"), choices(menu.battles, "battles", screen)],
    battle && battle.reminder && h("p", { class: "notice", "data-reminder": true }, battle.reminder),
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

function undo(entries, screen) {
  const last = entries[entries.length - 1];
  const more = { id: "undo", class: "small", disabled: !last, title: "Ctrl+Z" };
  return button(last ? `Undo: ${last.title}` : "Undo", () => screen.undo(), more);
}

function logSection(entries, screen) {
  const shown = screen && screen.showsWholeLog ? entries : entries.slice(-LATEST_ENTRIES);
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
const settled = new WeakMap();

/** What follows from the save alone. */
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

function gmView(screen) {
  const { save } = screen.engine;
  if (!settled.has(save) || screen.showsWholeLog) settled.set(save, savedParts(screen));
  const { view, menu, state, log } = settled.get(save);
  return h(
    "main",
    { key: "table", class: state ? "beside" : "alone" },
    state,
    h("div", { key: "side", class: "side" }, controls(view, menu, screen), log),
  );
}

/** What cannot be read is never written over, unless the GM says so. */
function errorView(message, screen) {
  const advice = `${message} Nothing has been changed, and Save keeps a copy of it.`;
  const canUndo = screen.engine && screen.engine.save.log.length > 0;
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

/** A rule can fail while the state is being shown, and the page must stay usable. */
function guarded(screen, view, otherwise) {
  if (!screen.engine) return otherwise(screen.damage, screen);
  try {
    return view(screen);
  } catch (error) {
    if (!(error instanceof Stop)) throw error;
    return otherwise(error.message, screen);
  }
}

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
