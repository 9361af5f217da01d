// Draws the page from plain descriptions. Text never passes through HTML, so it stays text, and
// what has not changed is left alone, so focus, scrolling and open folds survive.

// A person can change these, so they are compared with the element and not with what was drawn.
const LIVE = ["value", "checked"];
const drawn = new WeakMap();

/** A description of an element. Children may be nested in arrays, and blanks are skipped. */
export const h = (tag, properties, ...children) => ({ tag, properties, children: flatten(children) });

function flatten(children, found = []) {
  for (const child of children) {
    if (Array.isArray(child)) flatten(child, found);
    else if (child) found.push(child);
  }
  return found;
}

function suits(node, wanted) {
  const was = drawn.get(node);
  if (typeof was !== "object") return typeof was === typeof wanted;
  return was.tag === wanted.tag && was.properties.key === wanted.properties.key;
}

function set(node, name, setting, was) {
  if (name.startsWith("on")) node[name] = setting || null;
  else if (name === "key" || setting === (LIVE.includes(name) ? node[name] : was)) return;
  else if (LIVE.includes(name)) node[name] = setting;
  else if (setting === undefined || setting === false) node.removeAttribute(name);
  else node.setAttribute(name, setting === true ? "" : String(setting));
}

function update(node, wanted) {
  const was = drawn.get(node);
  if (was === wanted) return;
  drawn.set(node, wanted);
  if (typeof wanted === "string") {
    node.nodeValue = wanted;
    return;
  }
  // A select can take its value only when it has its options.
  drawChildren(node, wanted.children);
  const [before, now] = [was ? was.properties : {}, wanted.properties];
  for (const name in before) if (!(name in now)) set(node, name, undefined, before[name]);
  for (const name in now) set(node, name, now[name], before[name]);
}

/** Elements with a `key` are matched by it, and the rest in order. */
function arrange(parent, children) {
  const spare = [...parent.childNodes];
  const nodes = children.map((wanted) => {
    const at = spare.findIndex((node) => suits(node, wanted));
    if (at >= 0) return spare.splice(at, 1)[0];
    return wanted.tag ? document.createElement(wanted.tag) : document.createTextNode("");
  });
  spare.forEach((node) => parent.removeChild(node));
  nodes.forEach((node, at) => {
    if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at] || null);
  });
}

function drawChildren(parent, children) {
  const nodes = parent.childNodes;
  const isInPlace = (wanted, at) => suits(nodes[at], wanted);
  if (nodes.length !== children.length || !children.every(isInPlace)) arrange(parent, children);
  children.forEach((wanted, at) => update(nodes[at], wanted));
}

export const button = (text, onclick, more = {}) => h("button", Object.assign({ type: "button", onclick }, more), text);

export const draw = (parent, ...children) => drawChildren(parent, flatten(children));
