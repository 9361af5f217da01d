/** @import { CampaignId } from "./types.js" */

/** What the browser keeps for one campaign. If it keeps nothing, play goes on in memory. */
export class CampaignStorage {
  /**
   * Every page that is opened from disk has the same local storage. Campaigns with no `module_id`
   * of their own can have the same one by default, so the path of the page tells those apart.
   * @param {CampaignId} campaign
   */
  constructor({ moduleId, hasOwnId }) {
    this.prefix = `warcodex/${moduleId}/`;
    this.page = hasOwnId ? "" : location.pathname;
    /** @type {Map<string, string>} */
    this.unsaved = new Map();
    // The GM must hear of a browser that keeps nothing before there is anything to lose.
    this.set("-check", "");
  }

  get isFailing() {
    return this.unsaved.size > 0;
  }

  /**
   * The plain key belongs to the first page that writes it. Any other page adds its path.
   * @param {string} name
   */
  keyFor(name) {
    const plain = this.prefix + name;
    const owner = localStorage.getItem(`${plain}/page`) ?? this.page;
    return this.page && owner !== this.page ? `${plain}@${this.page}` : plain;
  }

  /** @param {string} name */
  get(name) {
    try {
      return this.unsaved.get(name) ?? localStorage.getItem(this.keyFor(name));
    } catch {
      // Some browsers refuse storage to a file. `set` finds that out, and the screen says so.
      return null;
    }
  }

  /** @param {string} name @param {string} text */
  set(name, text) {
    try {
      const key = this.keyFor(name);
      if (key === this.prefix + name) localStorage.setItem(`${key}/page`, this.page);
      localStorage.setItem(key, text);
      this.unsaved.delete(name);
    } catch {
      this.unsaved.set(name, text);
    }
  }
}
