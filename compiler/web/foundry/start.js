// The one script that every browser loads. It has no rules and no figures: a GM's browser loads those
// from here. Foundry builds its menus and lists its sheets too early to wait for that.

import { isBlow } from "./dnd5e.js";
import { at, MARK, OWNER } from "./documents.js";
import { button, emptyPanel, notice, part } from "./html.js";
import { PlayerPanel, Requests } from "./player.js";
import { bodyOf, draw, pressedIn } from "./window.js";

/** @import { Data } from "../engine/types.js" */
/** @import { Drawing, ModuleSummary } from "./types.js" */

const ICON = "fa-solid fa-chess-rook";
const NOT_LOADED = "The module's script has not loaded. Reload the page, and then run its self-test.";

class Module {
  /** @param {ModuleSummary} summary @param {() => Promise<unknown>} load */
  constructor({ id, systems }, load) {
    this.id = id;
    this.systems = systems;
    this.load = load;
    this.requests = new Requests(id);
    this.panels = new Map(systems.map((it) => [it.id, new PlayerPanel(this.requests, it)]));
    /** @type {Promise<unknown>} */
    this.loading = Promise.resolve();
    /** The chat that was drawn before the GM's script could listen. @type {HTMLElement[] | null} */
    this.missed = [];
    /** @type {Set<{ rendered: boolean, render(): unknown }>} */
    this.sheets = new Set();
    /** The hooks that Foundry has called, for the self-test. @type {Set<string>} */
    this.heard = new Set();
  }

  get api() {
    return game.modules.get(/** @type {"warcodex"} */ (this.id))?.api;
  }

  /** The id of the system whose unit an actor is. @param {Actor.Implementation | null | undefined} actor */
  systemOf(actor) {
    return actor && at(actor, OWNER) === this.id && this.panels.has(at(actor, MARK)?.system) && at(actor, MARK).system;
  }

  async setUp() {
    if (game.user.isGM) await this.load();
    const { api, missed } = this;
    this.missed = null;
    if (!api) return;
    api.heard = this.heard;
    for (const element of missed ?? []) api.onMessage(element);
  }

  /** @param {string} system */
  openPanel(system) {
    if (!game.user.isGM) return this.panels.get(system)?.open();
    return this.api?.get(system)?.openPanel() ?? ui.notifications.warn(NOT_LOADED);
  }

  /** @param {JournalEntry.Implementation} journal */
  onSave(journal) {
    if (at(journal, OWNER) !== this.id) return;
    for (const panel of this.panels.values()) panel.redraw();
    for (const sheet of this.sheets) sheet.rendered ? sheet.render() : this.sheets.delete(sheet);
  }

  /** @param {Actor.Implementation} actor @param {Event} event */
  onUnitClick(actor, event) {
    if (game.user.isGM) return this.api?.onClick(actor, event);
    if (pressedIn(event.target).verb === "panel") return this.openPanel(this.systemOf(actor));
  }

  /** @param {Actor.Implementation} actor @returns {Promise<Drawing>} */
  async sheetOf(actor) {
    if (!game.user.isGM) {
      const html = `<p>${part("strong", "unit", actor.name)}</p>${button("panel", "", "Open the battle")}`;
      return { html, field: "" };
    }
    await this.loading;
    const lack = this.api ? "This build has no unit for this actor. Choose another sheet for it." : NOT_LOADED;
    return (await this.api?.sheetOf(actor)) ?? { html: notice("warning", lack), field: "" };
  }
}

/** An actor asks for it by `flags.core.sheetClass`, so no other actor's sheet changes. @param {Module} module */
function registerSheet(module) {
  class UnitSheet extends foundry.applications.sheets.ActorSheetV2 {
    static DEFAULT_OPTIONS = { window: { resizable: true }, position: { width: 600, height: 720 } };

    _renderHTML() {
      return module.sheetOf(this.actor);
    }

    /** @param {Drawing} drawing @param {HTMLElement} content */
    _replaceHTML(drawing, content) {
      if (!bodyOf(content)) {
        content.innerHTML = emptyPanel();
        content.addEventListener("click", (event) => module.onUnitClick(this.actor, event));
      }
      module.sheets.add(this);
      draw(/** @type {Element} */ (bodyOf(content)), drawing);
    }
  }
  const options = { label: "Mass combat", canBeDefault: false };
  foundry.applications.apps.DocumentSheetConfig.registerSheet(Actor, module.id, UnitSheet, options);
}

/**
 * A rook, which lists a unit's actions for a GM, and opens a player's window.
 * @param {Module} module
 * @param {Actor.Implementation | null} actor
 * @param {HTMLElement} element
 */
function addToHud(module, actor, element) {
  const [system, column] = [module.systemOf(actor), element.querySelector(".col.right")];
  if (!actor || !system || !column) return;
  const rook = `<button type="button" class="control-icon" data-do="hud" aria-label="Actions" data-tooltip="Actions"><i class="${ICON}"></i></button>`;
  const place = "position: absolute; top: 0; left: calc(100% + 8px); display: grid; gap: 3px; width: 230px";
  const list = `<div data-section="actions" class="themed theme-dark" style="${place}; font-size: 14px; pointer-events: all"></div>`;
  column.insertAdjacentHTML("beforeend", `<div data-section="hud" style="position: relative">${rook}${list}</div>`);
  const actions = /** @type {HTMLElement} */ (element.querySelector('[data-section="actions"]'));
  element.querySelector('[data-section="hud"]')?.addEventListener("click", (event) => {
    if (!game.user.isGM) return module.openPanel(system);
    const isOpening = pressedIn(event.target).verb === "hud" && !actions.textContent;
    const done = module.onUnitClick(actor, event);
    const buttons = isOpening ? [...(module.api?.buttonsOf(actor) ?? []), button("panel", "", "Open the panel")] : [];
    actions.innerHTML = buttons.map((it) => `<div style="background: #111d; border-radius: 4px">${it}</div>`).join("");
    return done;
  });
}

/**
 * Version 14 has other names for an entry's members, and warns of the old ones.
 * @param {Module} module
 * @param {Data} directory The sidebar's actors, or a compendium's.
 * @param {object[]} entries
 */
function addToMenu(module, { collection }, entries) {
  module.heard.add("getActorContextOptions");
  /** A compendium has only the name and the type at hand. @param {HTMLElement} item */
  const listed = ({ dataset }) => (collection.index ?? collection).get(dataset.entryId);
  /** @param {HTMLElement} item */
  const isShown = (item) => Boolean(game.user.isGM && listed(item) && module.api?.raiserOf(listed(item)));
  /** @param {HTMLElement} item */
  const raise = async (item) => module.api?.raise(/** @type {Data} */ (await fromUuid(listed(item).uuid)));
  const [label, icon] = ["Raise an army", `<i class="${ICON}"></i>`];
  entries.push(
    game.release.generation >= 14
      ? { label, icon, visible: isShown, onClick: (/** @type {Event} */ _, /** @type {HTMLElement} */ it) => raise(it) }
      : { name: label, icon, condition: isShown, callback: raise },
  );
}

/** @param {Module} module @param {Data} controls */
function addControls(module, { tokens }) {
  module.heard.add("getSceneControlButtons");
  for (const { id, name: title, hasPlayers } of module.systems) {
    const name = `warcodex-${module.id}-${id}`;
    const [order, visible] = [Object.keys(tokens.tools).length, game.user.isGM || hasPlayers];
    tokens.tools[name] = {
      name,
      title,
      icon: ICON,
      order,
      button: true,
      visible,
      onChange: () => module.openPanel(id),
    };
  }
}

/**
 * A player who owns an army has no rules to run for it.
 * @param {Module} module
 */
function listenAsPlayer(module) {
  Hooks.on("dnd5e.preApplyDamage", (actor, amount, _updates, options) => {
    if (game.user.isGM || !isBlow(amount, options) || !module.systemOf(actor)) return;
    ui.notifications.warn("Ask the GM to apply this, so that the army's rules are run.");
    return false;
  });
  Hooks.on("dnd5e.preUseActivity", ({ actor, item }) => {
    if (game.user.isGM || !at(item, "flags.warcodex.source") || !module.systemOf(actor)) return;
    module.openPanel(module.systemOf(actor));
    return false;
  });
}

/** @param {ModuleSummary} summary @param {() => Promise<unknown>} load Runs the GM's script. */
export function startModule(summary, load) {
  const module = new Module(summary, load);
  Hooks.once("init", () => {
    registerSheet(module);
    module.requests.listen();
  });
  Hooks.once("setup", () => {
    module.loading = module.setUp();
  });
  Hooks.on("renderChatMessageHTML", (_message, element) => void module.missed?.push(element));
  Hooks.on("getSceneControlButtons", (controls) => addControls(module, controls));
  Hooks.on("getActorContextOptions", (directory, entries) => addToMenu(module, directory, entries));
  Hooks.once("canvasReady", () => void module.heard.add("canvasReady"));
  Hooks.on("renderTokenHUD", (hud, element) => addToHud(module, hud.document.actor, element));
  Hooks.on("createJournalEntry", (journal) => module.onSave(journal));
  Hooks.on("updateJournalEntry", (journal) => module.onSave(journal));
  Hooks.on("deleteJournalEntry", (journal) => module.onSave(journal));
  listenAsPlayer(module);
}
