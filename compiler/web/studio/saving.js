// Saves each edit of a file's form, one at a time and in order.
import { byId, formData } from "./connection.js";

/** @import { Connection, Reply } from "./connection.js" */
/** @typedef {{ file: string, path: string, label: string, isTyped: boolean, value: unknown }} Edit */

export class Saver {
  /** By control, in the order that they were made. @type {Map<Element, Edit>} */
  waiting = new Map();
  /** @type {Promise<void> | null} */
  running = null;
  /** By file, the version that the page shows. @type {Map<string, string>} */
  versions = new Map();

  /** @param {Connection} connection @param {(reply: Reply, file: string) => void} onReply */
  constructor(connection, onReply) {
    this.connection = connection;
    this.onReply = onReply;
  }

  /** @param {HTMLElement} control */
  add(control) {
    const { file, version } = /** @type {HTMLElement} */ (control.closest("[data-file]")).dataset;
    if (!this.waiting.size) this.versions.set(String(file), String(version));
    const { path = "", label = "" } = control.dataset;
    this.waiting.set(control, {
      file: String(file),
      path,
      label,
      isTyped: control.matches("input, textarea"),
      value: enteredIn(control),
    });
    byId("saved").textContent = "Saving…";
    this.flush();
  }

  /** Settles when all is saved, or when the studio cannot be reached. What is left is tried again. */
  flush() {
    if (this.waiting.size) {
      this.running ??= this.saveAll()
        .catch(() => {
          byId("saved").textContent = "Not saved";
        })
        .finally(() => {
          this.running = null;
        });
    }
    return this.running;
  }

  async saveAll() {
    while (this.waiting.size) {
      const [[control, edit]] = this.waiting;
      const { file, path, label } = edit;
      const version = String(this.versions.get(file));
      const data = formData({ file, path, label, version, value: JSON.stringify(edit.value) });
      if (edit.isTyped) data.set("is_typed", "yes");
      let response = await this.connection.send("/edit", data);
      if (response.status === 409) {
        if (!(await keepsOwnChange())) {
          this.waiting.clear();
          this.onReply({}, file);
          break;
        }
        data.set("is_forced", "");
        response = await this.connection.send("/edit", data);
      }
      /** @type {Reply} */
      const reply = await response.json();
      if (reply.version) this.versions.set(file, reply.version);
      if (this.waiting.get(control) === edit) this.waiting.delete(control);
      this.onReply(reply, file);
      if (reply.refusal) throw new Error("The edit was refused.");
    }
    byId("saved").textContent = "Saved";
  }
}

/** Null takes the field out of the file. @param {HTMLElement} control */
function enteredIn(control) {
  if (control.dataset.value) return JSON.parse(control.dataset.value);
  if (control instanceof HTMLFieldSetElement) {
    return [...control.querySelectorAll("input")].filter((box) => box.checked).map((box) => box.value);
  }
  const { value } = /** @type {HTMLInputElement} */ (control);
  return value || control.dataset.path === "[]" || "isItem" in control.dataset ? value : null;
}

/** @returns {Promise<boolean>} */
function keepsOwnChange() {
  const dialog = /** @type {HTMLDialogElement} */ (byId("conflict"));
  // Escape would drop what was typed.
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => (dialog.returnValue ? resolve(dialog.returnValue === "mine") : dialog.showModal());
  });
}
