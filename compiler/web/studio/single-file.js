// Starts the studio in a page that holds its own Python.
import { Studio } from "./app.js";
import { BrowserFiles } from "./browser-files.js";
import { byId } from "./connection.js";

/** @import { Files } from "./browser-files.js" */
/** @typedef {{ status: number, headers: Record<string, string>, body: Uint8Array<ArrayBuffer>, changed: Files }} Answer */

const NOT_KEPT = "This browser will not keep the campaign. Save it as a zip before you close this tab.";

class Python {
  /** @param {Record<string, Uint8Array>} parts */
  constructor(parts) {
    // A page that was opened from disk may start a worker from a `data:` address, and no other.
    const source = encodeURIComponent(new TextDecoder().decode(parts["worker.js"]));
    this.worker = new Worker(`data:text/javascript,${source}`, { type: "module" });
    this.started = this.call("start", parts);
  }

  /** @param {string} method @param {unknown[]} values @returns {Promise<unknown>} */
  call(method, ...values) {
    const { port1, port2 } = new MessageChannel();
    this.worker.postMessage({ method, values }, [port2]);
    return new Promise((resolve, reject) => {
      port1.onmessage = ({ data }) => (data.error ? reject(new Error(data.error)) : resolve(data.result));
    });
  }

  /** @param {string} url @param {FormData} [form] */
  async answer(url, form) {
    const encoded = form && new Response(form);
    const type = encoded?.headers.get("Content-Type") ?? "";
    const body = encoded && new Uint8Array(await encoded.arrayBuffer());
    return /** @type {Answer} */ (await this.call("answer", url, type, body));
  }
}

/** Forecasts have a worker of their own, so that editing never waits for one. */
class Workers {
  /** @type {Promise<unknown>} */
  slowQueue = Promise.resolve();
  slowRequests = 0;

  /** @param {Python} quick @param {Python} slow @param {BrowserFiles | null} kept */
  constructor(quick, slow, kept) {
    this.quick = quick;
    this.slow = slow;
    this.kept = kept;
  }

  /** @param {string} url @param {FormData} [form] */
  async send(url, form) {
    const answer = await (url.startsWith("/slow/") ? this.answerSlowly(url, form) : this.quick.answer(url, form));
    if (!answer || answer.status === 204) return new Response(null, { status: 204 });
    if (Object.keys(answer.changed).length) {
      this.slow.call("load", answer.changed);
      await this.keep(answer.changed, url !== "/open");
    }
    return new Response(answer.body, answer);
  }

  /** Of those that wait, only the newest is worked out. @param {string} url @param {FormData} [form] */
  answerSlowly(url, form) {
    const number = ++this.slowRequests;
    const answer = this.slowQueue.then(() => (number === this.slowRequests ? this.slow.answer(url, form) : null));
    this.slowQueue = answer.catch(() => null);
    return answer;
  }

  /** @param {Files} files @param {boolean} isUnsaved */
  async keep(files, isUnsaved) {
    byId("unsaved").hidden = !isUnsaved;
    const isKept = await this.kept?.write(files, isUnsaved).catch(() => false);
    Object.assign(byId("not-kept"), { hidden: Boolean(isKept), textContent: NOT_KEPT });
  }

  onZipSaved() {
    this.keep({}, false);
  }

  /** The tab is opened at once, while the browser still knows that the GM asked. @param {string} address */
  async open(address) {
    const tab = open("", "_blank");
    const [url, hash = ""] = address.split("#");
    const page = await (await this.send(url)).text();
    if (url.endsWith("/screen.html") && this.kept) {
      // A `blob:` page cannot store battles, so the screen is shown at this file's own address.
      await this.kept.writeScreen(page);
      return tab?.location.replace(new URL(`?screen#${hash}`, location.href));
    }
    // A campaign's own templates made a page to print, so it gets nothing of the studio's.
    const frame = Object.assign(document.createElement("iframe"), { srcdoc: page, title: "The page to print" });
    frame.setAttribute("sandbox", "allow-scripts allow-modals");
    frame.style.cssText = "position: fixed; inset: 0; width: 100%; height: 100%; border: 0";
    const html = url.includes("/print/") ? `<!doctype html><title>To print</title>${frame.outerHTML}` : page;
    tab?.location.replace(`${URL.createObjectURL(new Blob([html], { type: "text/html;charset=utf-8" }))}#${hash}`);
  }
}

async function unpackedParts() {
  /** @type {Record<string, Uint8Array>} */
  const parts = {};
  for (const part of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-part]"))) {
    const packed = await fetch(`data:application/gzip;base64,${part.textContent}`);
    const unpacked = new Response(packed.body?.pipeThrough(new DecompressionStream("gzip")));
    parts[String(part.dataset.part)] = new Uint8Array(await unpacked.arrayBuffer());
    part.remove();
  }
  return parts;
}

async function start() {
  const parts = await unpackedParts();
  const quick = new Python(parts);
  const kept = await BrowserFiles.open().catch(() => null);
  const { files, isUnsaved } = (await kept?.read()) ?? { files: {}, isUnsaved: false };
  await quick.started;
  const workers = new Workers(quick, new Python(parts), kept);
  const campaign = Object.keys(files).length ? files : /** @type {Files} */ (await quick.call("newCampaign"));
  await workers.keep(campaign === files ? {} : campaign, isUnsaved);
  workers.slow.call("load", campaign);
  await quick.call("load", campaign);
  addEventListener("beforeunload", (event) => byId("not-kept").hidden || event.preventDefault());
  new Studio(workers);
}

/** @param {string} text */
function say(text) {
  byId("main").replaceChildren(Object.assign(document.createElement("h1"), { textContent: text }));
}

/** It never settles, so that the lock is held until the tab is closed. */
const startAlone = () =>
  start().then(
    () => new Promise(() => {}),
    (error) => say(`The studio could not start. ${error}`),
  );

async function showScreen() {
  const page = await (await BrowserFiles.open()).readScreen();
  document.open();
  document.write(page);
  document.close();
}

say("Opening the studio. It takes a few seconds, and waits if it is open in another tab…");
if (location.search === "?screen") addEventListener("load", showScreen);
// Two tabs would overwrite each other's work. A page that is served without https has no locks.
else if (navigator.locks) navigator.locks.request("warcodex-studio", startAlone).catch(startAlone);
else startAlone();
