"""Prints the milliseconds from each press of the siege to its new layout, in a built folder."""

import json
import shutil
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

# The page answers a press in microtasks, which all run before the next message arrives.
PLAY = """async () => {
  const times = [];
  for (let press; (press = document.getElementById("do-fight_minute")); ) {
    await new Promise((done) => setTimeout(done, 200));
    const [start, { port1, port2 }] = [performance.now(), new MessageChannel()];
    await new Promise((done) => {
      port1.onmessage = done;
      press.click();
      port2.postMessage(0);
    });
    document.body.getBoundingClientRect();
    times.push(performance.now() - start);
  }
  return times;
}"""


def main(folder: Path) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1400, "height": 900})
        page.goto(f"{(folder / 'screen.html').resolve().as_uri()}#start=the-siege")
        page.wait_for_selector("#do-fight_minute")
        print(json.dumps(page.evaluate(PLAY)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
