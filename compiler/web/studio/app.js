// The studio's page. The application draws all the HTML, whose `data-` attributes say what to do.
import { byId, formData } from "./connection.js";
import { morph } from "./morph.js";
import { fill, load } from "./panels.js";
import { Saver } from "./saving.js";

/** @import { Connection, Reply } from "./connection.js" */

const STOPPED =
  "The studio has stopped, so changes here are not being saved. Start it again, and open the address that it prints.";
const MILLISECONDS_BETWEEN_LOOKS = 1500;

export class Studio {
  main = byId("main");
  // Of the whole campaign, when the page last looked.
  version = "";
  /** The address of the page that is drawn. @type {string | null} */
  place = null;
  drawings = 0;
  typing = 0;
  telling = 0;

  /** @param {Connection} connection */
  constructor(connection) {
    this.connection = connection;
    this.saver = new Saver(connection, (reply, file) => this.saved(reply, file));
    addEventListener("hashchange", () => this.draw());
    addEventListener("beforeunload", (event) => this.saver.waiting.size && event.preventDefault());
    document.addEventListener("input", (event) => this.changed(/** @type {HTMLInputElement} */ (event.target)));
    document.addEventListener("click", (event) => this.clicked(/** @type {Element} */ (event.target)));
    document.addEventListener("submit", (event) => this.submitted(event));
    document.addEventListener("dragover", (event) => this.dragged(event));
    document.addEventListener("drop", (event) => this.dropped(event));
    this.look().then(() => this.draw());
  }

  async draw() {
    await this.saver.flush();
    const drawing = ++this.drawings;
    const response = await this.connection.send(`/page${location.hash.slice(1) || "/"}`).catch(() => null);
    const html = await response?.text();
    if (drawing !== this.drawings || html === undefined) return;
    if (this.place === location.hash) return this.update(html);
    this.place = location.hash;
    this.main.innerHTML = html;
    scrollTo(0, 0);
    for (const link of document.querySelectorAll("nav a")) {
      link.ariaCurrent = link.getAttribute("href") === location.hash ? "page" : null;
    }
    /** @type {HTMLElement | null} */
    const first = this.main.querySelector("[autofocus]") ?? this.main.querySelector("h1");
    if (first?.matches("h1")) first.tabIndex = -1;
    first?.focus();
    this.loadPanels();
    for (const form of this.main.querySelectorAll("form")) if ("atOnce" in form.dataset) this.post(form);
  }

  /** @param {string} html */
  update(html) {
    morph(this.main, html, (control) => this.saver.waiting.has(control));
    if (!this.saver.waiting.size) this.loadPanels();
  }

  loadPanels() {
    document.title = `${this.main.querySelector("h1")?.firstChild?.textContent?.trim()} · warcodex studio`;
    for (const panel of /** @type {NodeListOf<HTMLElement>} */ (this.main.querySelectorAll("[data-load]"))) {
      load(panel, String(panel.dataset.load), this.connection);
    }
  }

  /** Notices an edit that was made outside, and that the studio has stopped or come back. */
  async look() {
    const edits = this.drawings;
    /** @type {Reply | undefined} */
    const state = await this.connection
      .send("/state")
      .then((it) => it.json())
      .catch(() => undefined);
    Object.assign(byId("stopped"), { hidden: Boolean(state), textContent: STOPPED });
    setTimeout(() => this.look(), MILLISECONDS_BETWEEN_LOOKS);
    if (!state?.campaign) return;
    byId("title").textContent = state.title ?? "";
    // The first look counts even if a page was drawn meanwhile, or the next edit would go unseen.
    this.version ||= state.campaign;
    if (this.saver.waiting.size) return void this.saver.flush();
    if (edits !== this.drawings) return;
    this.showUndo(state);
    if (this.version !== state.campaign) this.draw();
    this.version = state.campaign;
  }

  /** @param {Reply} reply @param {string} file */
  saved(reply, file) {
    this.tell(reply);
    if (reply.refusal) return;
    this.drawings += 1;
    /** @type {HTMLElement | null} */
    const form = this.main.querySelector("[data-file]");
    const isInView = this.place === location.hash && form?.dataset.file === file;
    if (isInView && reply.page && !("stays" in form.dataset)) this.update(reply.page);
    else this.draw();
  }

  /** @param {Reply} reply */
  tell(reply) {
    this.showUndo(reply);
    if (reply.campaign) this.version = reply.campaign;
    const toast = byId("toast");
    if (reply.refusal) toast.innerHTML = reply.refusal;
    else toast.textContent = reply.said ?? "";
    clearTimeout(this.telling);
    // A refusal stays until it is dismissed, and so does word of work that is going on.
    if (!reply.refusal && !reply.said?.endsWith("…")) this.telling = setTimeout(() => toast.replaceChildren(), 8000);
  }

  /** @param {Reply} reply */
  showUndo({ undo }) {
    if (undo !== undefined) Object.assign(byId("undo"), { disabled: !undo, title: undo && `Undo: ${undo}` });
  }

  /** @param {HTMLInputElement} target */
  changed(target) {
    const { filter } = target.dataset;
    /** @type {HTMLElement | null} */
    const control = target.closest("[data-path]");
    if (filter) {
      for (const item of /** @type {NodeListOf<HTMLElement>} */ (this.main.querySelectorAll(filter))) {
        item.hidden = !item.textContent?.toLowerCase().includes(target.value.toLowerCase());
      }
    } else if (control) {
      if (target.value || !("adds" in control.dataset)) this.saver.add(control);
    } else if (target.form?.dataset.live) {
      const { form } = target;
      // A form can read only one of the places where a creature can be given.
      for (const other of /** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("[data-clears]"))) {
        if (other !== target && "clears" in target.dataset) other.value = "";
      }
      // New words start from their best match.
      if ("clears" in target.dataset)
        for (const radio of this.main.querySelectorAll("[type=radio]")) radio.closest("label")?.remove();
      clearTimeout(this.typing);
      this.typing = setTimeout(() => this.post(form), target.type === "file" ? 0 : 120);
    }
  }

  /** @param {Element} target */
  async clicked(target) {
    const button = target.closest("button");
    if (target.closest("#toast")) byId("toast").textContent = "";
    if (!button) return;
    const { path, open, download, dialog, copy, line, column } = button.dataset;
    if (path) this.saver.add(button);
    if (dialog) /** @type {HTMLDialogElement} */ (byId(dialog)).showModal();
    if (line) goToLine(Number(line), Number(column));
    if (copy) {
      await navigator.clipboard.writeText(/** @type {HTMLInputElement} */ (byId(copy)).value);
      this.tell({ said: "Copied." });
    }
    if (open || download) await this.saver.flush();
    if (download) await this.download(download);
    if (open) {
      const ticked = "withTicked" in button.dataset && button.form ? new FormData(button.form).getAll("unit") : [];
      this.connection.open(ticked.length ? `${open}?unit=${ticked.join("&unit=")}` : open);
    }
  }

  /** @param {string} url */
  async download(url) {
    this.tell({ said: "Building…" });
    const response = await this.connection.send(url);
    if (!response.ok) return this.tell({ refusal: await response.text() });
    const [, name] = response.headers.get("Content-Disposition")?.match(/filename="?([^";]+)/) ?? [];
    Object.assign(document.createElement("a"), {
      href: URL.createObjectURL(await response.blob()),
      download: name,
    }).click();
    if (url === "/campaign.zip") this.connection.onZipSaved?.();
    this.tell({ said: `${name} is in your downloads.` });
  }

  /** @param {SubmitEvent} event */
  submitted(event) {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (form.method === "dialog" || event.submitter?.matches("[formmethod=dialog]")) return;
    event.preventDefault();
    if (form.dataset.post) this.post(form, event.submitter);
  }

  /** @param {HTMLFormElement} form @param {HTMLElement | null} [button] */
  async post(form, button) {
    const { post = "", into, busy, live } = form.dataset;
    const data = new FormData(form, button);
    /** @type {HTMLElement | null} */
    const editor = form.closest("[data-file]");
    if (editor) data.set("file", String(editor.dataset.file));
    const request = async () => {
      await this.saver.flush();
      const response = await this.connection.send(post, data);
      return /** @type {Reply} */ (response.status === 204 ? {} : await response.json());
    };
    if (into) return fill(byId(into), () => request().then((it) => it.part ?? it.refusal), this.connection);
    // A second press must not delete or add a second time.
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    this.tell({ said: busy });
    /** @type {Reply} */
    const reply = await request().catch(() => ({ said: STOPPED }));
    if (reply.edit)
      Object.assign(reply, await (await this.connection.send("/edit", formData(reply.edit))).json(), {
        said: reply.said,
      });
    form.ariaBusy = null;
    if (live) form.reset();
    form.closest("dialog")?.close();
    this.tell(reply);
    if (reply.go && reply.go !== location.hash) location.hash = reply.go;
    else this.draw();
  }

  /** @param {DragEvent} event */
  dragged(event) {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  }

  /** A file that is dropped anywhere goes to the page's one place for a file. @param {DragEvent} event */
  dropped(event) {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    /** @type {HTMLInputElement | null} */
    const input = this.main.querySelector("input[type=file]");
    if (!input) return this.tell({ said: "To add armies from a file, drop it on “Raise an army”." });
    input.files = event.dataTransfer.files;
    this.changed(input);
  }
}

/** @param {number} line @param {number} column */
function goToLine(line, column) {
  const text = /** @type {HTMLTextAreaElement} */ (byId("text"));
  const before = text.value.split("\n").slice(0, line - 1);
  const place = before.reduce((sum, it) => sum + it.length + 1, column - 1);
  text.focus({ preventScroll: true });
  text.setSelectionRange(place, place);
  document.querySelector(".gutter")?.children[line - 1]?.scrollIntoView({ block: "center" });
}
