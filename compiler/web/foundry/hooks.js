// Foundry's events. They go to a session's newest controller, so they are listened to only once.

import { Roster } from "../engine/roster.js";
import { UNIT } from "../engine/values.js";
import { onMessage } from "./buttons.js";
import { listenToDamage } from "./damage.js";
import { unannounced } from "./dnd5e.js";
import { at, MARK } from "./documents.js";
import { altersFigures } from "./figures.js";
import { escapeHtml } from "./html.js";
import { shareKept } from "./kept.js";
import { raisedOn } from "./raised.js";
import { unitsInBattle } from "./tokens.js";
import { onRound, onTurn } from "./tracker.js";

/** @import { Session } from "./types.js" */

/** @param {Session} session */
export function listen(session) {
  listenToActors(session);
  listenToDamage(session);
  listenToJournals(session);
  shareKept();
  Hooks.on("updateCombat", ({ id }, { round }, options) => {
    const isBackwards = "direction" in options && options.direction === -1;
    if (game.user.isActiveGM && id && round) return onRound(session.controller, id, round, isBackwards);
  });
  Hooks.on("combatTurnChange", ({ combatant }) => {
    if (game.user.isActiveGM && combatant?.actor) return onTurn(session.controller, combatant.actor);
  });
  // An army does not attack as a creature does, so the action on its sheet runs the rules.
  Hooks.on("dnd5e.preUseActivity", ({ actor, item }) => {
    const { controller } = session;
    if (!at(item, "flags.warcodex.source") || !actor || !controller.tokens.isOurs(actor)) return;
    controller.attempt(() => controller.actFor(actor, "onTurn"));
    return false;
  });
  Hooks.on("renderChatMessageHTML", (_message, element) => {
    onMessage(session.controller, element);
  });
}

/** @param {Session} session */
function listenToActors(session) {
  /** What a player has changed is for the first GM to follow. @param {string} userId */
  const isMine = (userId) =>
    game.user.isGM && (userId === game.user.id || (game.user.isActiveGM && !game.users.get(userId)?.isGM));
  const follow = () => session.controller.attempt(() => session.controller.change(() => {}));
  /** @param {Actor.Implementation | null} actor */
  const isOurs = (actor) => actor && session.controller.tokens.isOurs(actor);
  Hooks.on("preUpdateActor", (actor, changes, options) => {
    if (!isOurs(actor)) return;
    Object.assign(options, unannounced());
    if (!altersFigures(session.controller.tokens, actor, changes)) return;
    const cure = raisedOn(actor)
      ? "Raise another army with the figure that you want."
      : "Change it in the unit's file or in the studio, build again, and press Update in the panel.";
    ui.notifications.warn(escapeHtml(`The rules take that figure of ${actor.name} from its unit. ${cure}`));
    return false;
  });
  Hooks.on("updateActor", (actor, _changes, _options, userId) => {
    return isMine(userId) && isOurs(actor) ? follow() : session.controller.redraw();
  });
  // A raised army's figures are on its actor, and a battle cannot go on without them.
  Hooks.on("preDeleteActor", (actor) => {
    const engine = isOurs(actor) && raisedOn(actor) && session.controller.readable();
    if (!engine || !unitsInBattle(engine).some((it) => Roster.split(it[UNIT].key).id === at(actor, MARK).unit)) return;
    ui.notifications.warn(escapeHtml(`${actor.name} is in the battle. Put the battle away first.`));
    return false;
  });
  Hooks.on("createToken", (token, _options, userId) => {
    if (isMine(userId) && isOurs(token.actor)) return follow();
  });
  Hooks.on("canvasReady", () => {
    if (game.user.isActiveGM && session.controller.tokens.placed().size) follow();
  });
}

/** @param {Session} session */
function listenToJournals(session) {
  /** @param {JournalEntry.Implementation} journal */
  const redraw = ({ id }) =>
    Object.values(session.controller.store.journals).includes(id ?? "") && session.controller.redraw();
  Hooks.on("updateJournalEntry", (journal) => void redraw(journal));
  Hooks.on("deleteJournalEntry", (journal) => void redraw(journal));
  Hooks.on("preDeleteJournalEntry", ({ id }) => {
    const { controller } = session;
    if (id !== controller.store.id || controller.store.isErasing) return;
    controller.attempt(() => controller.startAfresh());
    return false;
  });
}
