// Some HTML on the screen, which is used as a person would use it: a window, or a chat message.

import { isElement, parseHtml, textOf, walk } from "./dom.js";
import { strictObject } from "./strict.js";

/** @import { Callback, Members } from "../types.js" */
/** @import { HtmlElement } from "./types.js" */

const ENRICHER = /\[\[|[@&]\w+\[/;

/** @param {string} selector @returns {(element: HtmlElement) => boolean} */
function matcher(selector) {
  if (/^(\.\w+)+$/.test(selector)) return ({ attributes }) => attributes.class === selector.slice(1).replace(".", " ");
  const [, attribute, value] = selector.match(/^\[([\w-]+)(?:="([^"]*)")?\]$/) ?? [];
  return ({ attributes }) => (value === undefined ? attribute in attributes : attributes[attribute] === value);
}

/** @param {HtmlElement} element */
function controlOf({ tag, attributes, children, typed }) {
  const options = walk(children)
    .filter(isElement)
    .filter((it) => it.tag === "option");
  const chosen = options.find((it) => "selected" in it.attributes) ?? options[0];
  const type = tag === "select" ? "select-one" : attributes.type;
  const drawn = type === "checkbox" ? String("checked" in attributes) : (chosen?.attributes ?? attributes).value;
  const offers = options.map((it) => [it.attributes.value, textOf(it.children)]);
  const { min, max, placeholder } = attributes;
  return { type, value: typed ?? drawn, min, max, placeholder, options: offers };
}

export class View {
  /**
   * `watch` is given whatever a listener returns, as that may be a promise that fails.
   * @param {string} content
   * @param {Callback} watch
   */
  constructor(content, watch) {
    /** @type {HtmlElement} */
    this.root = { tag: "div", attributes: {}, children: parseHtml(content) };
    this.watch = watch;
    /** @type {HtmlElement[] | null} */
    this.found = null;
    this.element = this.elementFor(this.root);
  }

  nodes() {
    /** @param {HtmlElement} node */
    const isLeaf = (node) => node.tag === "select";
    this.found ??= walk(this.root.children, isLeaf).filter(isElement);
    return this.found;
  }

  /** @param {HtmlElement} node @returns {Members} */
  elementFor(node) {
    /** @param {string} selector */
    const find = (selector) => (selector === ":focus" ? [] : this.nodes().filter(matcher(selector)));
    const view = this;
    node.listeners ??= [];
    node.element ??= strictObject("HTMLButtonElement", {
      /** @param {string} type @param {Callback} listener */
      addEventListener: (type, listener) => {
        if (!node.listeners?.some((it) => it[0] === type && it[1] === listener)) node.listeners?.push([type, listener]);
      },
      /** @param {string} selector */
      querySelector: (selector) => find(selector).map((it) => this.elementFor(it))[0] ?? null,
      /** @param {string} selector */
      querySelectorAll: (selector) => find(selector).map((it) => this.elementFor(it)),
      /** @param {string} selector */
      closest: (selector) => (matcher(selector)(node) ? node.element : null),
      dataset: { do: node.attributes["data-do"], name: node.attributes["data-name"] },
      disabled: false,
      get textContent() {
        return textOf(node.children);
      },
      /** @param {string} _position @param {string} html */
      insertAdjacentHTML(_position, html) {
        node.children.push(...parseHtml(html));
        view.found = null;
      },
      /** @param {string} html */
      set innerHTML(html) {
        // The widgets are drawn alike in every build, and are tested in a real browser.
        node.children = node.attributes["data-section"] === "field" ? [] : parseHtml(html);
        view.found = null;
      },
    });
    return node.element;
  }

  /** @param {HtmlElement} node @param {string} type @param {Members} target */
  dispatch(node, type, target) {
    const around = this.nodes().filter((it) => it.listeners?.length && walk(it.children).includes(node));
    for (const [wanted, listener] of [node, ...around, this.root].flatMap((it) => it.listeners ?? [])) {
      if (wanted === type) this.watch(listener(strictObject("Event", { target })));
    }
  }

  buttons() {
    return this.nodes()
      .filter((node) => node.tag === "button")
      .map((node) => ({
        verb: node.attributes["data-do"],
        name: node.attributes["data-name"] ?? "",
        text: textOf(node.children),
        isDisabled: node.element?.disabled ?? false,
        press: () => this.dispatch(node, "click", this.elementFor(node)),
      }));
  }

  /** What a reader sees, but for the buttons, as `[part, text]` pairs. */
  parts() {
    /** @param {HtmlElement} element */
    const isLeaf = ({ tag, attributes }) => tag === "button" || "data-part" in attributes;
    return walk(this.root.children, isLeaf).flatMap((node) => {
      if (!isElement(node)) return /^[\s·/]*$/.test(node) ? [] : [["other text", node]];
      if (node.tag === "button") return [];
      if (node.attributes.title) return [["tooltip", node.attributes.title]];
      return isLeaf(node) ? [[node.attributes["data-part"], textOf(node.children)]] : [];
    });
  }

  checkIsInert() {
    const live = walk(this.root.children).find((node) => !isElement(node) && ENRICHER.test(node));
    if (live) throw new Error(`Foundry would make a roll or a link of ${live}`);
  }

  /** @param {string} name */
  control(name) {
    return this.nodes().find((it) => it.attributes.name === name);
  }

  /** @param {string} name @param {string} value */
  fill(name, value) {
    const node = this.control(name);
    if (!node) throw new Error(`the dialog has no field ${name}`);
    const { type, value: before, options } = controlOf(node);
    if (value === before) return;
    if (type === "select-one" && !options.some(([key]) => key === value)) {
      throw new Error(`the dialog's field ${name} does not offer ${value}`);
    }
    node.typed = value;
    const checked = value === "true";
    this.dispatch(node, "change", strictObject("HTMLInputElement", { name, type, value, checked }));
  }

  controls() {
    const named = this.nodes().filter((it) => "name" in it.attributes);
    return Object.fromEntries(named.map((it) => [it.attributes.name, controlOf(it)]));
  }
}
