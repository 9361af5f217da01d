// A command is `!warcodex <verb> <words> --<control> <answer>…`. A button holds the answers so
// far, so that no half-filled form is stored, and each button still works after a restart.

/** @import { Choice } from "../engine/types.js" */
/** @import { Answer, Command } from "./types.js" */

const START = /^!warcodex(?:\s|$)/i;
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what must be taken out.
const BREAKS = /[\s\x00-\x1f\x7f]+/g;

/** @param {string | number} text */
export const onOneLine = (text) => String(text).replace(BREAKS, " ");

/**
 * Chat acts on most marks, so a key or an answer travels as letters, digits and `~hex~`.
 * @param {string | number} text
 */
const spell = (text) =>
  String(text).replace(/[^\w+-]|-(?=-)/gu, (mark) => `~${Number(mark.codePointAt(0)).toString(16)}~`);

/** @param {string} text */
const unspell = (text) => text.replace(/~([0-9a-f]{1,5})~/g, (_, code) => String.fromCodePoint(parseInt(code, 16)));

/** @param {Answer} answer */
export const writeAnswer = ([name, text]) => `--${name} ${spell(text)}`.trim();

/** @param {string[]} words @param {Answer[]} [answers] */
export const writeCommand = (words, answers = []) =>
  ["!warcodex", ...words.map(spell), ...answers.map(writeAnswer)].join(" ");

/**
 * Null if the message is not for us. An inline roll, as in `[[8d6]]`, stands for its total.
 * @param {Roll20Message} message
 * @returns {Command | null}
 */
export function readCommand({ type, content, inlinerolls = [] }) {
  if (type !== "api" || !START.test(content)) return null;
  /** @param {string} text @param {number} place */
  const total = (text, place) => (inlinerolls[place] ? String(inlinerolls[place].results.total) : text);
  const [head, ...rest] = content.replace(/\$\[\[(\d+)\]\]/g, total).split(/\s--(?=[a-z])/i);
  const [, verb = "menu", ...words] = head.trim().split(/\s+/).map(unspell);
  /** @type {Answer[]} */
  const answers = rest.map((part) => {
    const [name] = part.split(/\s/);
    return [name, unspell(part.slice(name.length)).trim()];
  });
  return { verb: verb.toLowerCase(), words, answers };
}

/**
 * A query is parsed after its entities are decoded, so wide look-alikes stand in for marks.
 * @param {string | number} text
 */
const plain = (text) =>
  onOneLine(text).replace(/[{}[\]|:#&<>"]/g, (mark) => String.fromCharCode(mark.charCodeAt(0) + 0xfee0));

/**
 * Only after the prompt does a comma mean anything.
 * @param {string | number} text
 */
const option = (text) => plain(text).replace(/,/g, "，");

/**
 * Asks for text.
 * @param {string} prompt
 * @param {string | number} usual
 */
export const textQuery = (prompt, usual) => `?{${plain(prompt)}|${option(usual)}}`;

/**
 * A dropdown opens on its first, and needs two.
 * @param {string} prompt
 * @param {Choice[]} options
 * @param {string} [usual]
 */
export function dropdownQuery(prompt, options, usual) {
  if (options.length === 1) return spell(options[0][0]);
  /** @param {Choice} choice */
  const isUsual = ([value]) => value === usual;
  const ordered = [...options.filter(isUsual), ...options.filter((it) => !isUsual(it))];
  // Nothing is known of an option with no value, so a space stands for one.
  const listed = ordered.map(([value, label]) => `${option(label)},${spell(value || " ")}`);
  return `?{${[plain(prompt), ...listed].join("|")}}`;
}
