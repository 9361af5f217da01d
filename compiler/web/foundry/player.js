// A player's window. It has no rules and no figures: the GM's browser draws it, and runs each action.

import { Stop } from "../engine/values.js";
import { FormDialog } from "./dialog.js";
import { escapeHtml, notice } from "./html.js";
import { bodyOf, draw, panelWindow, pressedIn } from "./window.js";

/** @import { DialogForm, PlayerReply, PlayerRequest, Queried } from "./types.js" */

// An action may wait for its turn, and then for its dice.
const LONGEST_WAIT_MS = 60_000;

/** Sends requests to the GM, and vouches for them when the GM's browser asks. */
export class Requests {
  /** @param {string} moduleId */
  constructor(moduleId) {
    this.moduleId = moduleId;
    /** @type {Map<string, PlayerRequest>} */
    this.pending = new Map();
  }

  listen() {
    /** A ticket is good once. @param {{ ticket: string }} asked */
    const vouch = async ({ ticket }) => {
      const request = this.pending.get(ticket) ?? null;
      this.pending.delete(ticket);
      return request;
    };
    Object.assign(CONFIG.queries, { [`${this.moduleId}.vouch`]: vouch });
  }

  /** @param {PlayerRequest} request */
  async send(request) {
    const gamemaster = /** @type {Queried | null} */ (/** @type {unknown} */ (game.users.activeGM));
    if (!gamemaster) throw new Stop("refused", "No GM is here, and only a GM's browser can run the battle.");
    const ticket = foundry.utils.randomID();
    this.pending.set(ticket, request);
    const sent = gamemaster.query(
      `${this.moduleId}.player`,
      { userId: game.user.id, ticket },
      { timeout: LONGEST_WAIT_MS },
    );
    const silence = { problem: "The GM's browser did not answer. Look in the chat before you try again." };
    const reply = /** @type {PlayerReply} */ (await sent.catch(() => silence));
    this.pending.delete(ticket);
    if (reply.problem) throw new Stop("refused", reply.problem);
    return reply;
  }
}

export class PlayerPanel {
  /** @param {Requests} requests @param {{ id: string, name: string }} system */
  constructor(requests, system) {
    this.requests = requests;
    this.system = system;
    /** @type {foundry.applications.api.ApplicationV2 | null} */
    this.window = null;
    this.drawings = 0;
  }

  async open() {
    this.window ??= panelWindow(this.system.name, (event) => this.onClick(event));
    await this.window.render({ force: true });
    await this.redraw();
  }

  async redraw() {
    if (!this.window?.rendered) return;
    const number = ++this.drawings;
    const { drawing } = await this.requests.send({ system: this.system.id, verb: "view" }).catch((error) => {
      if (!(error instanceof Stop)) throw error;
      return { drawing: { html: notice("warning", error.message), field: "" } };
    });
    const body = this.window.rendered && number === this.drawings && bodyOf(this.window.element);
    if (body && drawing) draw(body, drawing);
  }

  /** @param {Event} event */
  async onClick({ target }) {
    const { verb, name } = pressedIn(target);
    if (verb === "act") await this.act(name).catch(warn);
  }

  /** @param {string} action */
  async act(action) {
    /** @type {[string, string][]} */
    const answers = [];
    const request = { system: this.system.id, action, answers };
    const fetchForm = async () => (await this.requests.send({ ...request, verb: "form" })).form;
    let shown = await fetchForm();
    if (!shown) return;
    /** @type {DialogForm} */
    const form = {
      ...shown,
      answer: (name, text) => answers.push([name, text]),
      read: () => ({ sections: shown?.sections ?? [] }),
      async refresh() {
        const count = answers.length;
        const fresh = await fetchForm().catch(warn);
        if (fresh && count === answers.length) shown = fresh;
      },
    };
    const dialog = new FormDialog(form);
    if (!(await dialog.ask("Send"))) return;
    const seen = Object.fromEntries(dialog.drawn.flat().map(({ name, value }) => [name, value]));
    await this.requests.send({ ...request, verb: "act", seen });
  }
}

/** @param {unknown} error @returns {undefined} */
function warn(error) {
  if (!(error instanceof Stop)) throw error;
  ui.notifications.warn(escapeHtml(error.message));
}
