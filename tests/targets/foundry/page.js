// The mock of Foundry, with real windows and a real chat log, for test_in_a_browser.py.

import { boot, Page } from "../../../compiler/web/mocks/foundry/page.js";
import { View } from "../../../compiler/web/mocks/foundry/view.js";

class RealPage extends Page {
  globals() {
    const { setTimeout, localStorage, ...rest } = super.globals();
    return rest;
  }

  render(entry) {
    const element = document.querySelector("#chat").appendChild(document.createElement("article"));
    element.innerHTML = entry.content;
    this.call("renderChatMessageHTML", entry.message, element);
    return new View(entry.content, this.watch);
  }

  openWindow({ window, position }) {
    const element = document.querySelector("#windows").appendChild(document.createElement("form"));
    element.style.cssText = `width: ${position.width}px; height: ${position.height}px; display: grid; grid-template: auto 1fr / minmax(0, 1fr)`;
    element.innerHTML = `<h1>${window.title}</h1><div style="display: flex; flex-direction: column; min-height: 0"></div>`;
    element.className = window.title === "HUD" ? "hud" : "";
    return element.lastChild;
  }

  closeWindow(element) {
    element.parentNode.remove();
  }

  input({ window, position, content, ok, render }) {
    const element = document.createElement("form");
    document.querySelector("#windows").append(element);
    element.style.width = `${position.width}px`;
    element.innerHTML = `<h1>${window.title}</h1>${content}<button class="ok">${ok.label}</button>`;
    render(null, { element });
    const answerIn = (it) => (it.type === "checkbox" ? it.checked : it.value);
    return new Promise((resolve) => {
      element.addEventListener("submit", (event) => {
        event.preventDefault();
        const fields = [...element.elements].filter((it) => it.name);
        resolve(Object.fromEntries(fields.map((it) => [it.name, answerIn(it)])));
        element.remove();
      });
    });
  }
}

export const page = new RealPage();
page.enter({ game: "dnd5e" });

/** A world with the whole module, and one player who is logged in. */
export function install(script, setting) {
  page.enter({ game: "dnd5e", ...setting });
  page.modules.set("warcodex", {});
  boot(page, setting.start, {}, new Function(script));
  const player = Object.assign(new RealPage("ann"), { world: page.world, setting: page.setting });
  page.world.players.set("ann", player);
  boot(player, setting.start, player.globals(), () => {});
}

export function place(id, actor) {
  page.world.createActor(actor, id);
  page.world.createToken({ actorId: id }, id);
}

export function run(script) {
  new (async () => {}).constructor(script)();
}
