// A page that plays Foundry for one macro with a real dialog, for test_in_a_browser.py.
const chat = document.querySelector("#chat");
let flag;

function input({ content, ok, render }) {
  const element = document.querySelector("#dialog");
  element.innerHTML = `<form>${content}<button>${ok.label}</button></form>`;
  render(null, { element });
  const valueOf = (it) => (it.type === "checkbox" ? it.checked : it.value);
  return new Promise((resolve) => {
    element.querySelector("form").addEventListener("submit", (event) => {
      event.preventDefault();
      const fields = [...event.target.elements].filter((it) => it.name);
      resolve(Object.fromEntries(fields.map((it) => [it.name, valueOf(it)])));
    });
  });
}

const post = (html) => chat.insertAdjacentHTML("beforeend", `<article>${html}</article>`);

Object.assign(window, {
  foundry: { applications: { api: { DialogV2: { input } } } },
  game: {
    release: { generation: 14 },
    user: { isGM: true, getFlag: () => flag, setFlag: (scope, key, value) => (flag = value) },
  },
  ui: { notifications: { warn: post } },
  ChatMessage: {
    applyMode() {},
    getWhisperRecipients: () => [],
    create: ({ content }) => post(content),
  },
  Roll: class {
    constructor(formula) {
      const [count, sides] = formula.split("d").map(Number);
      const face = (_, at) => ({ result: 1 + ((sides - 4 + 7 * at + sides * 4) % sides) });
      this.dice = [{ results: Array.from({ length: count }, face) }];
    }

    async evaluate() {
      return this;
    }
  },
  run(script) {
    new (async () => {}).constructor(script)();
  },
});
