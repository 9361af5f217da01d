// Just enough of a browser for the GM screen. Anything else that the page asks for is an error.

const MOST_TURNS = 1e6;

export class MockNode {
  constructor(tag) {
    Object.assign(this, { tag, nodeValue: "", childNodes: [], attributes: {}, parent: null });
  }

  setAttribute(name, value) {
    this.attributes[name] = value;
  }

  removeAttribute(name) {
    delete this.attributes[name];
  }

  removeChild(node) {
    this.childNodes.splice(this.childNodes.indexOf(node), 1);
    node.parent = null;
  }

  insertBefore(node, next) {
    node.parent?.removeChild(node);
    const at = next ? this.childNodes.indexOf(next) : this.childNodes.length;
    this.childNodes.splice(at, 0, node);
    node.parent = this;
  }

  focus() {}

  get text() {
    return this.tag ? this.childNodes.map((node) => node.text).join("") : this.nodeValue;
  }

  /** The elements inside this one that have an attribute, or have it with a value. */
  all(name, value, found = []) {
    for (const node of this.childNodes) {
      if (!node.tag || "hidden" in node.attributes) continue;
      const setting = node.attributes[name];
      if (setting !== undefined && (value === undefined || setting === value)) found.push(node);
      node.all(name, value, found);
    }
    return found;
  }

  one(name, value) {
    const [found] = this.all(name, value);
    if (!found) throw new Error(`the page has nothing with ${name} ${value ?? ""}`);
    return found;
  }
}

/** Gives what opens the page. Each opening is a reload, with only `storage` carried over. */
export function compilePage(script) {
  const names = ["document", "localStorage", "location", "addEventListener"];
  const run = new Function(...names, `${script}\n;return systems;`);
  return (storage, hash = "") => {
    const [root, listeners] = [new MockNode("div"), {}];
    let isDrawn = false;
    const document = {
      createElement: (tag) => new MockNode(tag),
      createTextNode: () => new MockNode(null),
      getElementById(id) {
        isDrawn ||= id === "screen";
        return id === "screen" ? root : (root.all("id", id)[0] ?? null);
      },
    };
    const localStorage = {
      getItem: (key) => storage.get(key) ?? null,
      setItem: (key, text) => storage.set(key, String(text)),
    };
    const listen = (type, listener) => (listeners[type] = listener);
    const systems = run(document, localStorage, { hash, pathname: "/screen.html" }, listen);

    /** Does something, and waits until the page has answered. There are no timers to wait on. */
    async function after(press) {
      isDrawn = false;
      press();
      for (let turn = 0; !isDrawn; turn += 1) {
        if (turn > MOST_TURNS) throw new Error("the page does not answer");
        await null;
      }
    }
    return { root, systems, after, hearOfStorage: () => after(listeners.storage) };
  };
}
