// The dialog and the chat cards. They use Foundry's own classes and little else, since a pasted
// macro brings no style sheet.
const Html = (() => {
  const ENTITIES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
  // Past these, a line's dice and notes are folded away.
  const MOST_NOTES = 6;
  const MOST_DICE_LETTERS = 200;

  const escape = (text) => String(text).replace(/[&<>"]/g, (sign) => ENTITIES[sign]);

  // Foundry looks for [[rolls]] and @UUID[links] within one text node, even in escaped text.
  const inert = (text) => escape(text).replace(/\[/g, "<span>[</span>");

  const part = (tag, name, text) => `<${tag} data-part="${name}">${inert(text)}</${tag}>`;

  function details({ dice, notes }) {
    const parts = [
      ...dice.map((text) => part("span", "dice", text)),
      ...notes.map((text) => part("span", "note", text)),
    ];
    if (!parts.length) return "";
    const isLong = parts.length > MOST_NOTES + 1 || dice.join("").length > MOST_DICE_LETTERS;
    const summary = part("summary", "more", notes.length ? `${notes.length} results` : "Dice");
    const body = isLong ? `<details>${summary}${parts.join(" ")}</details>` : parts.join("<br>");
    return `<div style="margin-left: 0.75em; font-size: 0.9em; opacity: 0.85">${body}</div>`;
  }

  function line(it) {
    const label = it.label ? part("span", "label", it.label) : "";
    const value = it.value === null ? "" : part(it.main ? "strong" : "span", "value", it.value);
    const row = "display: flex; flex-wrap: wrap; justify-content: space-between; gap: 0 1em";
    const head = label || value ? `<div style="${row}">${label} ${value}</div>` : "";
    return `<div style="padding: 2px 0; border-top: 1px solid #8885">${head}${details(it)}</div>`;
  }

  function card({ title, inputs, says, lines }) {
    const entries = inputs.map((text) => part("span", "input", text)).join(" · ");
    return [
      '<div style="overflow-wrap: anywhere; font-variant-numeric: tabular-nums">',
      `<div style="font-size: 1.2em">${part("strong", "title", title)}</div>`,
      entries && `<div style="font-size: 0.9em; opacity: 0.85">${entries}</div>`,
      says && `<p style="margin: 0.4em 0; font-size: 1.05em">${part("span", "says", says)}</p>`,
      ...lines.map(line),
      "</div>",
    ].join("");
  }

  function widget({ kind, name, value, options, min, max, example }) {
    if (kind === "note") return `<span>${escape(value)}</span>`;
    const named = `name="${name}" id="warcodex-${name}"`;
    if (kind === "check") return `<input type="checkbox" ${named}${value === "true" ? " checked" : ""}>`;
    if (kind === "select") {
      const choices = options.map(([key, text]) => {
        return `<option value="${escape(key)}"${key === value ? " selected" : ""}>${escape(text)}</option>`;
      });
      return `<select ${named}>${choices.join("")}</select>`;
    }
    const attributes = Object.entries({ placeholder: example, min, max })
      .filter(([, setting]) => setting !== undefined)
      .map(([attribute, setting]) => ` ${attribute}="${setting}"`);
    return `<input type="${kind}" ${named} value="${escape(value)}"${attributes.join("")}>`;
  }

  function control(it) {
    const inset = it.depth ? ` style="margin-left: ${it.depth * 1.25}em"` : "";
    const owner = it.name ? ` for="warcodex-${it.name}"` : "";
    // A unit has many fields, so their hints wait for the pointer.
    const tip = it.about && it.depth ? ` title="${escape(it.about)}"` : "";
    const hint = it.about && !it.depth ? `<p class="hint">${escape(it.about)}</p>` : "";
    const label = `<label${owner}${tip}>${escape(it.label)}</label>`;
    return `<div class="form-group"${inset}>${label}<div class="form-fields">${widget(it)}</div>${hint}</div>`;
  }

  const section = (controls) => controls.map(control).join("");

  function dialog(about, sections) {
    const column = "display: flex; flex-direction: column";
    return [
      `<div style="${column}; gap: 0.75em; max-height: 70vh; overflow-y: auto; overflow-wrap: anywhere">`,
      about && `<p class="hint" style="margin: 0">${escape(about)}</p>`,
      ...sections.map(
        (it, place) => `<div data-section="${place}" style="${column}; gap: 0.25em">${section(it)}</div>`,
      ),
      "</div>",
    ].join("");
  }

  return { escape, card, dialog, section };
})();
