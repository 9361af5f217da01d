/** What the browser keeps for one campaign. If it keeps nothing, play goes on in memory. */
export class CampaignStorage {
  constructor(campaign) {
    this.prefix = `warcodex/${campaign}/`;
    this.unsaved = new Map();
  }

  get isFailing() {
    return this.unsaved.size > 0;
  }

  get(name) {
    if (this.unsaved.has(name)) return this.unsaved.get(name);
    try {
      return localStorage.getItem(this.prefix + name);
    } catch (error) {
      // Some browsers refuse storage to a file. `set` finds that out, and the screen says so.
      return null;
    }
  }

  set(name, text) {
    try {
      localStorage.setItem(this.prefix + name, text);
      this.unsaved.delete(name);
    } catch (error) {
      this.unsaved.set(name, text);
    }
  }
}
