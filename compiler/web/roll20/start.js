// Listens to the game. An exception out of any handler would stop every script in it, so all work
// goes through `enqueue`, which also keeps one command from starting before another has ended.

import { flat, isObject } from "../engine/data.js";
import { Stop } from "../engine/values.js";
import { dropdownQuery, readCommand, writeCommand } from "./command.js";
import { Controller, VERBS } from "./controller.js";
import { helpCard, playerHelpCard } from "./help.js";
import { alert, button, buttons, card, heading, hint } from "./html.js";
import { installAll } from "./install.js";
import { PLAYER_VERBS, PlayerController, playersCard, toPlayer } from "./players.js";
import { selfTest } from "./self-test.js";
import { BARS, forgetPlay, rawStore, readStore, writeStore } from "./store.js";
import { damageRolled, trackedRound } from "./table.js";
import { Tokens } from "./tokens.js";

/** @import { Choice } from "../engine/types.js" */
/** @import { Command, Contents, Game, Store } from "./types.js" */

/** @param {string} text */
const post = (text) => sendChat("Warcodex", text, undefined, { noarchive: text.startsWith("/w ") });
/** @param {string} html */
const toGm = (html) => `/w gm ${html}`;

/** @param {unknown} error */
function errorCard(error) {
  if (!(error instanceof Stop)) log(`Warcodex: ${error instanceof Error ? error.stack : error}`);
  const text = error instanceof Stop ? error.message : "That failed. The Mod console says why.";
  const isStuck = error instanceof Stop && error.kind === "save";
  const ways = [button("Set-up", "!warcodex setup"), forgetButton()];
  return toGm(card("Not done", alert(text), buttons(isStuck ? ways : [button("Menu", "!warcodex")])));
}

function forgetButton() {
  /** @type {Choice[]} */
  const choices = [
    ["no", "No"],
    ["everything", "Yes"],
  ];
  const sure = dropdownQuery("Forget every battle and link? There is no undo", choices);
  return button("Forget all play", `!warcodex forget ${sure}`);
}

/** @param {string} moduleId @param {Game[]} games @param {Contents} contents */
export function start(moduleId, games, contents) {
  let queue = Promise.resolve();

  /**
   * `work` gives the messages to post.
   * @param {() => string[] | Promise<string[]>} work
   */
  function enqueue(work) {
    queue = queue
      .then(work)
      .catch((error) => [errorCard(error)])
      .then((messages) => messages.forEach(post))
      .catch((error) => log(`Warcodex: ${error}`));
  }

  /** @param {(store: Store) => string[] | Promise<string[]>} work */
  async function withStore(work) {
    const store = readStore(moduleId);
    const messages = await work(store);
    writeStore(store);
    return messages;
  }

  /** @param {string} id */
  const gameCalled = (id) => games.find(({ system }) => system.id === id);
  /** @param {Store} store */
  const current = (store) => gameCalled(store.system) || (games.length === 1 && games[0]);
  /** @param {Store} store */
  const linkedGames = ({ links }) =>
    games.filter(({ system }) => Object.values(links).some((link) => link.system === system.id));

  /** @param {Store} store */
  function setup({ bar, installed }) {
    const systems = games.map(({ system }) => button(system.name, writeCommand(["menu", system.id]), true));
    const bars = dropdownQuery(
      "Bar",
      BARS.map((it) => [String(it), `Bar ${it}`]),
      String(bar),
    );
    const verb = Object.keys(installed).length ? "Update" : "Install";
    return toGm(
      card(
        "Warcodex",
        heading("Play"),
        buttons(systems),
        heading("Set-up"),
        hint(`${verb} the macros, tables and handouts after you paste a new build.`),
        buttons([
          button(verb, "!warcodex install"),
          button(`Tokens use bar ${bar}`, `!warcodex bar ${bars}`),
          button("Self-test", "!warcodex test"),
          forgetButton(),
        ]),
      ),
    );
  }

  /**
   * What is made is recorded at once, so that an install that is cut short leaves no twins.
   * @param {Store} store
   * @param {string} playerId
   * @param {boolean} afresh
   */
  async function install(store, playerId, afresh) {
    writeStore(store);
    const kept = await installAll(store, contents, playerId, afresh);
    const counts = Object.entries(contents).map(([name, list]) => `${list.length} ${name}`);
    const says = `There are ${counts.join(", ")}. Select any token, and press its Warcodex action.`;
    const left = kept.length && alert(`These may hold your own edits, so they were not updated: ${kept.join(", ")}.`);
    const replace = kept.length && button("Replace those too", "!warcodex install afresh");
    return toGm(card("Installed", hint(says), left, buttons([button("Menu", "!warcodex", true), replace])));
  }

  /**
   * A unit keeps its value, and it is written to the new bar.
   * @param {Store} store
   * @param {number} number
   */
  function useBar(store, number) {
    if (!BARS.includes(number)) throw new Stop("input", "The bar must be 1, 2, 3 or 4.");
    store.bar = number;
    for (const game of linkedGames(store)) new Controller(store, game, []).tokens.relink();
    return setup(store);
  }

  /** @param {string} word */
  function forget(word) {
    if (word !== "everything") return [];
    forgetPlay(moduleId);
    return [toGm(card("Forgotten", hint("No battle, state or link is left.")))];
  }

  /** @param {Store} store @param {Command} command @param {Roll20Message} message */
  async function runCommand(store, { verb, words: [first, second], answers }, message) {
    const selected = Tokens.selectedIn(message);
    if (verb === "install") return [await install(store, message.playerid, first === "afresh")];
    if (verb === "help") return [toGm(helpCard())];
    if (verb === "bar") return [useBar(store, Number(first))];
    if (verb === "test") {
      const readings = flat(games.map(({ reads }) => flat(Object.values(reads))));
      return [toGm(await selfTest(store, new Set(readings.map((it) => it.path)), selected, answers))];
    }
    const game = first === undefined ? current(store) : gameCalled(first);
    if (verb === "setup" || (!game && first === undefined)) return [setup(store)];
    if (verb === "players" && game) return playersCard(new Controller(store, game, []), answers);
    if (!VERBS.includes(verb)) throw new Stop("input", `There is no command called ${verb}.`);
    if (!game) throw new Stop("input", `This build has no system called ${first}.`);
    store.system = game.system.id;
    return new Controller(store, game, selected).run(verb, second || "", answers);
  }

  /**
   * Only an action changes the store. Whatever else goes wrong is for the GM to hear of.
   * @param {Command} command
   * @param {string} playerId
   */
  async function answerPlayer({ verb, words: [id, name = ""], answers }, playerId) {
    /** @param {string} why */
    const refusal = (why) => [toPlayer(playerId, card("Warcodex", alert(why)))];
    if (verb === "help") return [toPlayer(playerId, playerHelpCard())];
    const store = readStore(moduleId);
    const game = id === undefined ? current(store) : gameCalled(id);
    if (!game || !PLAYER_VERBS.includes(verb)) return refusal("Only the GM can do that.");
    const player = new PlayerController(store, game, playerId);
    try {
      if (verb !== "do") return verb === "menu" ? player.menu() : player.form(name, answers);
      const messages = await player.do(name, answers);
      writeStore(store);
      return messages;
    } catch (error) {
      if (error instanceof Stop && error.kind === "refused") return refusal("You cannot do that now.");
      throw error;
    }
  }

  /**
   * For what nobody asked of this script. A save that it cannot read is reported at the next command.
   * @param {(store: Store) => string[]} work
   */
  function unasked(work) {
    try {
      return work(readStore(moduleId));
    } catch (error) {
      if (error instanceof Stop) return [];
      throw error;
    }
  }

  /** @param {number} damage @param {string} playerId */
  function onRoll(damage, playerId) {
    if (damage <= 0) return [];
    return unasked((store) => {
      const game = current(store);
      if (!game) return [];
      const own = playerIsGM(playerId) ? [] : new PlayerController(store, game, playerId).offerRoll(damage);
      // If both had a button, the blow could be struck twice.
      return own.length ? own : new Controller(store, game, []).offerRoll(damage);
    });
  }

  /** @param {Roll20Object} token */
  const onTokenAdded = (token) =>
    unasked((store) => flat(linkedGames(store).map((game) => new Controller(store, game, []).offerLink(token))));

  /** @param {string} now @param {string} before */
  function onTurnOrder(now, before) {
    const [round, last] = [now, before].map(trackedRound);
    if (last === null || round !== last + 1) return [];
    return withStore((store) => {
      const game = current(store);
      return game ? new Controller(store, game, []).roundBegan() : [];
    });
  }

  /** @param {Roll20Message} message */
  function onMessage(message) {
    const command = readCommand(message);
    if (message.playerid === "API") return [];
    if (!command) return onRoll(damageRolled(message), message.playerid);
    if (!playerIsGM(message.playerid)) return answerPlayer(command, message.playerid);
    if (command.verb === "forget") return forget(command.words[0]);
    return withStore((store) => runCommand(store, command, message));
  }

  /** @param {Roll20Object} token */
  function onBarEdited(token) {
    const { links } = rawStore(moduleId);
    const game = isObject(links) && isObject(links[token.id]) && gameCalled(links[token.id].system);
    return game ? withStore((store) => new Controller(store, game, []).barsEdited()) : [];
  }

  on("ready", () => {
    on("chat:message", (message) => enqueue(() => onMessage(message)));
    for (const bar of BARS) on(`change:graphic:bar${bar}_value`, (token) => enqueue(() => onBarEdited(token)));
    on("add:graphic", (token) => enqueue(() => onTokenAdded(token)));
    on("change:campaign:turnorder", (campaign, before) => {
      const now = campaign.get("turnorder");
      enqueue(() => onTurnOrder(now, before.turnorder));
    });
    // What another script changes raises no event.
    if (typeof TokenMod === "object" && TokenMod.ObserveTokenChange) {
      TokenMod.ObserveTokenChange((token) => enqueue(() => onBarEdited(token)));
    }
    log("Warcodex is ready. Type !warcodex in chat.");
  });
}
