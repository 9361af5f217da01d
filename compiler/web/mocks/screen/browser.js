// Just enough of a browser for the GM screen. Anything else that the page asks for is an error.

/** @import { Callback, Members } from "../types.js" */

const MOST_TURNS = 1e6;

/** @typedef {MockNode & Members} LiveNode With what the page has set on it, such as `onclick` and `value`. */

export class MockNode {
  nodeValue = "";
  /** @type {LiveNode[]} */
  childNodes = [];
  /** @type {Record<string, string>} */
  attributes = {};
  /** @type {MockNode | null} */
  parent = null;

  /** @param {string | null} tag Null for text. */
  constructor(tag) {
    this.tag = tag;
  }

  /** @param {string} name @param {string} value */
  setAttribute(name, value) {
    this.attributes[name] = value;
  }

  /** @param {string} name */
  removeAttribute(name) {
    delete this.attributes[name];
  }

  /** @param {MockNode} node */
  removeChild(node) {
    this.childNodes.splice(this.childNodes.indexOf(node), 1);
    node.parent = null;
  }

  /** @param {MockNode} node @param {MockNode | null} next */
  insertBefore(node, next) {
    node.parent?.removeChild(node);
    const at = next ? this.childNodes.indexOf(next) : this.childNodes.length;
    this.childNodes.splice(at, 0, node);
    node.parent = this;
  }

  focus() {}

  /** @returns {string} */
  get text() {
    return this.tag ? this.childNodes.map((node) => node.text).join("") : this.nodeValue;
  }

  /**
   * The elements inside this one that have an attribute, or have it with a value.
   * @param {string} name
   * @param {string} [value]
   * @param {LiveNode[]} [found]
   */
  all(name, value, found = []) {
    for (const node of this.childNodes) {
      if (!node.tag || "hidden" in node.attributes) continue;
      const setting = node.attributes[name];
      if (setting !== undefined && (value === undefined || setting === value)) found.push(node);
      node.all(name, value, found);
    }
    return found;
  }

  /** @param {string} name @param {string} [value] */
  one(name, value) {
    const [found] = this.all(name, value);
    if (!found) throw new Error(`the page has nothing with ${name} ${value ?? ""}`);
    return found;
  }
}

/**
 * Gives what opens the page. Each opening is a reload, with only `storage` carried over.
 * @param {string} script
 */
export function compilePage(script) {
  const names = ["window", "document", "localStorage", "location", "addEventListener", "requestAnimationFrame"];
  const run = new Function(...names, `${script}\n;return { systems, gmScreen };`);
  return (/** @type {Map<string, string>} */ storage) => {
    const root = new MockNode("div");
    const listeners = new Map();
    let isDrawn = false;
    const document = {
      /** @param {string} tag */
      createElement: (tag) => new MockNode(tag),
      createTextNode: () => new MockNode(null),
      /** @param {string} id */
      getElementById(id) {
        isDrawn ||= id === "screen";
        return id === "screen" ? root : (root.all("id", id)[0] ?? null);
      },
    };
    const localStorage = {
      /** @param {string} key */
      getItem: (key) => storage.get(key) ?? null,
      /** @param {string} key @param {unknown} text */
      setItem: (key, text) => storage.set(key, String(text)),
    };
    /** @param {string} type @param {Callback} listener */
    const listen = (type, listener) => listeners.set(type, listener);
    const [window, location] = [{}, { hash: "", pathname: "/screen.html" }];
    // What is painted is the same in every build, so no frame ever comes.
    const { systems, gmScreen } = run(window, document, localStorage, location, listen, () => {});
    // The players' window draws the same in every build, so this one only keeps what it is sent.
    /** @type {Members} */
    const players = { opener: window, postMessage: (/** @type {unknown} */ sent) => Object.assign(players, { sent }) };
    listeners.get("message")({ source: players, data: "waiting" });

    /**
     * Does something, and waits until the page has answered. There are no timers to wait on.
     * @param {() => void} press
     */
    async function after(press) {
      isDrawn = false;
      press();
      for (let turn = 0; !isDrawn; turn += 1) {
        if (turn > MOST_TURNS) throw new Error("the page does not answer");
        await null;
      }
    }
    return {
      root,
      systems,
      gmScreen,
      players,
      after,
      hearOfStorage: () => after(() => listeners.get("storage")({ key: null })),
    };
  };
}
