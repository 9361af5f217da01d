// A command is `!warcodex <verb> <words> --<control> <answer>…`. A button holds the answers so
// far, so that no half-filled form is stored, and each button still works after a restart.

const START = /^!warcodex(?:\s|$)/i;

/** Chat acts on most marks, so a key or an answer travels as letters, digits and `~hex~`. */
const spell = (text) => String(text).replace(/[^\w+-]|-(?=-)/gu, (mark) => `~${mark.codePointAt(0).toString(16)}~`);

const unspell = (text) => text.replace(/~([0-9a-f]{1,5})~/g, (_, code) => String.fromCodePoint(parseInt(code, 16)));

/** `answers` are pairs of a control's name and its text. */
export function writeCommand(words, answers = []) {
  const given = answers.map(([name, text]) => `--${name} ${spell(text)}`.trim());
  return ["!warcodex", ...words.map(spell), ...given].join(" ");
}

/** Null if the message is not for us. An inline roll, as in `[[8d6]]`, stands for its total. */
export function readCommand({ type, content, inlinerolls = [] }) {
  if (type !== "api" || !START.test(content)) return null;
  const total = (text, place) => (inlinerolls[place] ? inlinerolls[place].results.total : text);
  const [head, ...rest] = content.replace(/\$\[\[(\d+)\]\]/g, total).split(/\s--(?=[a-z])/i);
  const [, verb = "menu", ...words] = head.trim().split(/\s+/).map(unspell);
  const answers = rest.map((part) => {
    const [name] = part.split(/\s/);
    return [name, unspell(part.slice(name.length)).trim()];
  });
  return { verb: verb.toLowerCase(), words, answers };
}

/** A query is parsed after its entities are decoded, so wide look-alikes stand in for marks. */
const plain = (text) =>
  String(text)
    .replace(/[\s\x00-\x1f\x7f]+/g, " ")
    .replace(/[{}[\]|:#&<>"]/g, (mark) => String.fromCharCode(mark.charCodeAt(0) + 0xfee0));

/** Only after the prompt does a comma mean anything. */
const option = (text) => plain(text).replace(/,/g, "，");

/** Asks for text. */
export const textQuery = (prompt, usual) => `?{${plain(prompt)}|${option(usual)}}`;

/** `options` are pairs of a value and a label. A dropdown opens on its first, and needs two. */
export function dropdownQuery(prompt, options, usual) {
  if (options.length === 1) return spell(options[0][0]);
  const isUsual = ([value]) => value === usual;
  const ordered = [...options.filter(isUsual), ...options.filter((it) => !isUsual(it))];
  // Nothing is known of an option with no value, so a space stands for one.
  const listed = ordered.map(([value, label]) => `${option(label)},${spell(value || " ")}`);
  return `?{${[plain(prompt), ...listed].join("|")}}`;
}
