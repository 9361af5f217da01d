// Brings the page up to date in place, so that focus, scrolling and what is being typed all stay.

/**
 * @param {Element} element
 * @param {string} html Its new contents.
 * @param {(control: Element) => boolean} [isUnsaved] Whether a control holds newer text than the HTML.
 */
export function morph(element, html, isUnsaved = () => false) {
  const template = document.createElement("template");
  template.innerHTML = html;
  morphChildren(element, template.content, isUnsaved);
}

/** @param {Node} old @param {Node} fresh @param {(control: Element) => boolean} isUnsaved */
function morphChildren(old, fresh, isUnsaved) {
  /** @type {ChildNode | null} */
  let next = old.firstChild;
  for (const child of [...fresh.childNodes]) {
    let twin = next;
    while (twin && !isAlike(twin, child)) twin = twin.nextSibling;
    if (!twin) {
      old.insertBefore(child, next);
      continue;
    }
    while (next && next !== twin) next = removed(next);
    next = twin.nextSibling;
    if (twin instanceof Element && child instanceof Element) morphElement(twin, child, isUnsaved);
    else twin.nodeValue = child.nodeValue;
  }
  while (next) next = removed(next);
}

/** Gives the node that followed it. @param {ChildNode} node */
function removed(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}

/** White space is never matched ahead, or it would drag a control out with it. @param {Node} a @param {Node} b */
function isAlike(a, b) {
  if (!(a instanceof Element && b instanceof Element)) return false;
  return a.tagName === b.tagName && a.id === b.id && a.classList[0] === b.classList[0];
}

/** @param {Element} old @param {Element} fresh @param {(control: Element) => boolean} isUnsaved */
function morphElement(old, fresh, isUnsaved) {
  const saved = old.closest("[data-path]");
  if (saved && isUnsaved(saved)) return;
  // The GM opens and closes these, and a fault inside one opens it.
  const kept = ["open", "style", "aria-busy"];
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && !kept.includes(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  if (old.hasAttribute("data-keep")) return;
  const { value, checked } = /** @type {HTMLInputElement} */ (fresh);
  morphChildren(old, fresh, isUnsaved);
  if (!saved) return;
  // A control that saves to a file shows what the file has.
  if (old instanceof HTMLInputElement && old.type === "checkbox") old.checked = checked;
  else if (old.matches("input, select, textarea")) {
    const control = /** @type {HTMLInputElement} */ (old);
    if (control.value !== value) control.value = value;
  }
}
