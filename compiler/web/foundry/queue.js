import { Stop } from "../engine/values.js";

/** @import { Queried, Ticket } from "./types.js" */

// A GM who closes their browser during a change must not stop the others for good.
const LONGEST_TURN_MS = 20_000;

/** Changes to one save, one at a time. The active GM's browser keeps the queue for all GMs. */
export class ChangeQueue {
  /** @param {string} name */
  constructor(name) {
    this.query = `warcodex.${name}`;
    /** @type {Promise<unknown>} */
    this.last = Promise.resolve();
    /** @type {Map<string, () => void>} */
    this.releases = new Map();
    Object.assign(CONFIG.queries, { [this.query]: (/** @type {Ticket} */ ticket) => this.answer(ticket) });
  }

  /** @template T @param {() => Promise<T>} work @returns {Promise<T>} */
  add(work) {
    return this.inOrder(async () => {
      const keeper = /** @type {Queried | null} */ (/** @type {unknown} */ (game.users.activeGM));
      if (game.user.isActiveGM || !keeper) return work();
      const id = foundry.utils.randomID();
      await keeper.query(this.query, { id, isDone: false }, { timeout: 2 * LONGEST_TURN_MS }).catch(() => {
        const cure = "Ask them to open the panel, and try again.";
        throw new Stop("refused", `${keeper.name} is the first GM, and their browser did not answer. ${cure}`);
      });
      // If this goes astray, the turn ends by itself.
      return work().finally(() => keeper.query(this.query, { id, isDone: true }).catch(() => {}));
    });
  }

  /** @template T @param {() => Promise<T>} work @returns {Promise<T>} */
  inOrder(work) {
    const done = this.last.then(work);
    this.last = done.catch(() => {});
    return done;
  }

  /**
   * Answers another GM when their turn has come, and holds the queue until they are done.
   * @param {Ticket} ticket
   */
  async answer({ id, isDone }) {
    if (isDone) return this.releases.get(id)?.();
    await new Promise((begin) =>
      this.inOrder(async () => {
        await new Promise((release) => {
          this.releases.set(id, () => release(null));
          setTimeout(release, LONGEST_TURN_MS);
          begin(null);
        });
        this.releases.delete(id);
      }),
    );
  }
}
