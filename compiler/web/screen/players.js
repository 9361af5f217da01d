// The GM's end of the players' windows. Each is a page of its own, made on the spot from the drawing
// code and the styles, so neither its address nor its history leads to the GM's view.

/** @import { Bulletin } from "./types.js" */

export class PlayersWindows {
  /** @param {string} script Of such a window. @param {() => Bulletin | null} bulletin */
  constructor(script, bulletin) {
    this.script = script;
    this.bulletin = bulletin;
    /** @type {Set<Window>} */
    this.windows = new Set();
  }

  /** False if the browser would not open one. */
  open() {
    const styles = [...document.querySelectorAll("style")].map((it) => it.outerHTML);
    const script = Object.assign(document.createElement("script"), { text: this.script });
    const head = `<meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>The battle</title>`;
    const html = `<!doctype html><html lang="en">${head}${styles.join("")}<div id="screen"></div>${script.outerHTML}`;
    return Boolean(window.open(URL.createObjectURL(new Blob([html], { type: "text/html" }))));
  }

  /** A window that this page opened keeps calling, so it is found again after a reload. @param {MessageEvent} event */
  hear({ source, data }) {
    const caller = /** @type {Window | null} */ (source);
    if (caller?.opener !== window || (data === "following" && this.windows.has(caller))) return;
    this.windows.add(caller);
    this.tell();
  }

  tell() {
    for (const it of this.windows) if (it.closed) this.windows.delete(it);
    if (!this.windows.size) return;
    const bulletin = this.bulletin();
    // A page from disk has no origin to name.
    for (const it of this.windows) it.postMessage(bulletin, "*");
  }
}
