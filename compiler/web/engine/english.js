// Makes a verb agree with a name. It guesses as model/english.py does.

const AFTER_HEAD = /[([,:]|[ -](?:of|the|at|in|on|from|for|with|under)[ -]/;
const PLURAL = /(?:[^ius'’]s|ae|[^o]men|women|folk|people|children|dead|magi|mice|geese|oxen)$|^men$/;

/** @param {string} name */
function isPlural(name) {
  const [head] = name.toLowerCase().split(AFTER_HEAD);
  /** @type {string[]} */
  const words = head.match(/[a-zà-ÿ'’&]+/g) || [""];
  return words.includes("and") || words.includes("&") || PLURAL.test(words[words.length - 1]);
}

/** @param {string} name @param {string} nameIs @param {string} one @param {string} many */
export const agreeing = (name, nameIs, one, many) =>
  nameIs === "plural" || (nameIs !== "singular" && isPlural(name)) ? many : one;
