// The GM's side of what players ask for. Nothing that a player sends is trusted: the rules, the
// dice and the save are all here, and the answer holds only what players may know.

import { PlayerEngine, RefusedToPlayer } from "../engine/players.js";
import { Stop, UNIT } from "../engine/values.js";
import { foundryRoller } from "./chat.js";
import { choose } from "./dialog.js";
import { at, MARK } from "./documents.js";
import { button, escapeHtml, notice, part } from "./html.js";
import { buttonGrid, fieldHtml, row } from "./panel.js";

/** @import { Engine } from "../engine/engine.js" */
/** @import { Choice } from "../engine/types.js" */
/** @import { Controller } from "./controller.js" */
/** @import { Notes, PlayerReply, PlayerRequest, Queried } from "./types.js" */

const MOST_ANSWERS = 200;
const LONGEST_VOUCHING_MS = 5000;

/**
 * The battle as a user may act in it: for the units that the GM gave them, or whose actors they own.
 * @param {Controller} controller
 * @param {Engine} engine
 * @param {Notes} notes
 * @param {User.Implementation} user
 */
async function engineFor({ tokens, externals }, engine, notes, user) {
  const placed = tokens.placed();
  const keys = [];
  for (const key of PlayerEngine.playable(engine).map((unit) => unit[UNIT].key)) {
    const inSidebar = () => game.actors.contents.find((it) => tokens.isOurs(it) && at(it, MARK).unit === key);
    const actor = placed.get(key) ?? (await externals.find(key))?.actor ?? inSidebar();
    if (notes.players[key] === user.id || actor?.testUserPermission(user, "OWNER")) keys.push(key);
  }
  return new PlayerEngine(engine, keys);
}

/** @param {PlayerEngine} engine @param {PlayerRequest} request */
function formFor(engine, { action, answers = [] }) {
  if (!Array.isArray(answers) || answers.length > MOST_ANSWERS || !answers.every(Array.isArray)) {
    throw new Stop("input", "Those answers cannot be read.");
  }
  const form = engine.form(String(action));
  for (const [name, text] of answers) form.answer(String(name), String(text));
  return form;
}

/** @param {Controller} controller @param {PlayerEngine} engine */
function drawingFor({ tokens, fieldStyle }, engine) {
  const { battle } = engine.view("public");
  // The field would name armies that have yet to be seen to one who has no part in it.
  if (!battle || !engine.keys.length) {
    const text = battle
      ? "None of the units in this battle is yours. The GM can give you one."
      : "No battle is under way.";
    return { html: notice("warning", text), field: "" };
  }
  const actions = engine.menu().actions.map((it) => button("act", it.name, it.title, it));
  const title = `<span style="flex: 1; font-size: 1.3em">${part("strong", "title", battle.title)}</span>`;
  const html = [
    row(title, battle.phase && part("span", "phase", battle.phase)),
    row(
      part("span", "label", "Yours:"),
      part("strong", "unit", engine.keys.map((it) => engine.unit(it).name).join(", ")),
    ),
    actions.length ? buttonGrid(actions) : notice("warning", "There is nothing for you to do just now."),
    '<div data-section="field"></div>',
  ];
  return { html: html.join(""), field: fieldHtml(engine, tokens, fieldStyle, "public") };
}

/** @param {Controller} controller @param {User.Implementation} user @param {PlayerRequest} request */
async function act(controller, user, request) {
  await controller.change(async (engine, notes) => {
    const theirs = await engineFor(controller, engine, notes, user);
    const form = formFor(theirs, request);
    // A choice that is no longer offered would otherwise give way to another, unseen.
    const lists = form
      .read()
      .sections.flat()
      .filter(({ kind }) => kind === "select");
    if (lists.some(({ name, value }) => request.seen?.[name] !== value)) {
      throw new Stop("refused", "That is not among your choices now. Try again.");
    }
    /** @type {Roll[]} */
    const rolls = [];
    const entry = await form.submit(foundryRoller(rolls));
    engine.save = theirs.save;
    return entry && { ...(await controller.withLosses(engine, notes, { entry, rolls })), isForAll: true };
  });
  return {};
}

/** @param {Controller} controller @param {User.Implementation} user @param {PlayerRequest} request */
async function replyTo(controller, user, request) {
  if (request.verb === "act") return act(controller, user, request);
  const [engine, notes] = [controller.store.engine(), controller.store.notes()];
  await controller.externals.refresh(engine, notes);
  const theirs = await engineFor(controller, engine, notes, user);
  if (request.verb !== "form") return { drawing: drawingFor(controller, theirs) };
  const { title, about, read } = formFor(theirs, request);
  return { form: { title, about, sections: read().sections } };
}

/**
 * Foundry does not say who sent a query. So a player sends only a ticket, and the request itself is
 * fetched from the browser of the user whom that names.
 * @param {string} moduleId
 * @param {Map<string, Controller>} controllers
 * @param {{ userId: string, ticket: string }} sent
 * @returns {Promise<PlayerReply>}
 */
export async function answerPlayer(moduleId, controllers, { userId, ticket }) {
  const user = game.users.get(userId);
  const sender = /** @type {Queried | undefined} */ (/** @type {unknown} */ (user));
  const fetched = sender?.query(`${moduleId}.vouch`, { ticket }, { timeout: LONGEST_VOUCHING_MS });
  const request = /** @type {PlayerRequest | null | undefined} */ (await fetched?.catch(() => null));
  const controller = request && controllers.get(request.system);
  if (!user || !request || !controller) return { problem: "The GM's browser could not tell who asked. Try again." };
  try {
    return await replyTo(controller, user, request);
  } catch (error) {
    if (!(error instanceof Stop)) throw error;
    if (error instanceof RefusedToPlayer)
      ui.notifications.warn(escapeHtml(`${user.name} was refused: ${error.reason}`));
    return { problem: error.message };
  }
}

/**
 * Asks the GM who plays each unit.
 * @param {Controller} controller
 */
export async function assignPlayers(controller) {
  const { store, session } = controller;
  const users = game.users.contents.filter((it) => !it.isGM);
  if (!users.length) throw new Stop("refused", "This world has no players.");
  const [keys, { players }] = [PlayerEngine.playable(store.engine()), store.notes()];
  /** @type {Choice[]} */
  const options = [["", "—"], ...users.map((it) => /** @type {Choice} */ ([it.id, it.name]))];
  const lists = keys.map((unit, place) => ({
    name: `unit${place}`,
    label: unit.name,
    options,
    value: players[unit[UNIT].key],
  }));
  if (!lists.length) throw new Stop("refused", "Players can act for nothing that is in this battle yet.");
  const about = "A player can also act for any unit whose actor they own.";
  const chosen = await choose({ title: "Who plays what", about, label: "Save" }, lists);
  if (!chosen) return;
  const given = Object.fromEntries(keys.map((unit, place) => [unit[UNIT].key, chosen[`unit${place}`]]));
  await session.queue.add(() => {
    const notes = store.notes();
    return store.write(store.engine(), { ...notes, players: { ...notes.players, ...given } });
  });
}
