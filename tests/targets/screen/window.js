// A browser's window with no layout, in which a page can be played far faster than in a real one.

const PART = /([.#]?)([\w-]+)|\[([\w-]+)(?:=([^\]]*))?\]/g;

class Element {
  childNodes = [];
  attributes = new Map();
  style = {};

  constructor(window, tag) {
    Object.assign(this, { window, tag });
  }

  setAttribute = (name, value) => this.attributes.set(name, value);
  getAttribute = (name) => this.attributes.get(name) ?? null;
  removeAttribute = (name) => this.attributes.delete(name);
  getContext = () => null;
  focus = () => Object.assign(this.window, { focused: this });
  click = () => this.window.clicked.push(this);

  removeChild(node) {
    this.childNodes.splice(this.childNodes.indexOf(node), 1);
    node.parent = undefined;
    if (this.window.focused?.path().includes(node)) this.window.focused = null;
  }

  insertBefore(node, next) {
    node.parent?.removeChild(node);
    this.childNodes.splice(next ? this.childNodes.indexOf(next) : this.childNodes.length, 0, node);
    node.parent = this;
  }

  get disabled() {
    return this.attributes.has("disabled");
  }

  get type() {
    return this.getAttribute("type");
  }

  get outerHTML() {
    return `<script>${this.text}</script>`;
  }

  get textContent() {
    return this.nodeValue ?? this.childNodes.map((it) => it.textContent).join("");
  }

  path = () => [this, ...(this.parent?.path() ?? [])];
  inside = () => this.childNodes.filter((it) => it.tag).flatMap((it) => [it, ...it.inside()]);
  closest = (selectors) => this.path().find((it) => it.matches(selectors)) ?? null;
  querySelectorAll = (selectors) => this.inside().filter((it) => it.matches(selectors));
  querySelector = (selectors) => this.querySelectorAll(selectors)[0] ?? null;

  /** Knows tags, classes, ids, attributes without quotes, descendants, and lists of these. */
  matches(selectors) {
    return selectors.split(", ").some((selector) => {
      const steps = selector.split(/ > | /);
      const isOurs = [...steps.pop().matchAll(PART)].every(([, mark, word, name, value]) => {
        if (name) return value === undefined ? this.attributes.has(name) : this.getAttribute(name) === value;
        if (mark === ".") return this.getAttribute("class")?.split(" ").includes(word);
        return word === (mark ? this.getAttribute("id") : this.tag);
      });
      return isOurs && (!steps.length || this.parent?.closest(steps.join(" ")));
    });
  }
}

export class Window {
  window = this;
  Element = Element;
  Blob = Array;
  URL = { createObjectURL: ([[text]]) => text };
  history = { replaceState: () => Object.assign(this.location, { hash: "" }) };
  navigator = { clipboard: { writeText: async (text) => Object.assign(this, { copied: text }) } };
  root = new Element(this, "div");
  document = {
    documentElement: this.root,
    createElement: (tag) => new Element(this, tag),
    createTextNode: () => new Element(this, null),
    getElementById: (id) => [this.root, ...this.root.inside()].find((it) => it.getAttribute("id") === id) ?? null,
    querySelectorAll: () => [],
  };
  listeners = [];
  timers = [];
  clicked = [];
  frames = 0;
  innerWidth = 1920;
  innerHeight = 1080;

  constructor(script, storage, address, opener = null) {
    const [pathname, hash] = address.split(/(?=#)/);
    Object.assign(this, { opener, location: { pathname, hash: hash ?? "" } });
    this.localStorage = { getItem: (key) => storage.get(key) ?? null, setItem: (key, text) => storage.set(key, text) };
    this.root.setAttribute("id", "screen");
    new Function("window", `with (window) { ${script} }`)(this);
  }

  addEventListener = (type, listener) => this.listeners.push([type, listener]);
  setInterval = (work) => this.timers.push(work);
  requestAnimationFrame = (work) => Promise.resolve(this.frames++).then(work);

  open(html) {
    this.child = new Window(html.match(/<script>(.*)<\/script>/s)[1], new Map(), "blob", this);
    return this.child;
  }

  postMessage(data) {
    this.heard = (this.heard ?? 0) + 1;
    Promise.resolve().then(() => this.send("message", { data, source: this.opener ?? this.child }));
  }

  /** Gives whether the browser would go on to do what it usually does. */
  send(type, { target, ...details }) {
    let [isStopped, isPrevented] = [false, false];
    const event = { type, target, ...details };
    event.stopPropagation = () => (isStopped = true);
    event.preventDefault = () => (isPrevented = true);
    for (const [wanted, listener] of this.listeners) if (wanted === type) listener(event);
    if (!isStopped) for (const it of target?.path() ?? []) it[`on${type}`]?.(event);
    return !isPrevented;
  }
}
