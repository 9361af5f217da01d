"""Prints the milliseconds of CPU time that the built screen takes for each minute of the siege."""

import json
import shutil
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

# The second frame starts when the first has been painted.
PLAY = """async () => {
  const press = document.getElementById("do-fight_minute");
  press?.click();
  for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
  return Boolean(press);
}"""


def main(folder: Path) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1400, "height": 900})
        page.goto(f"{(folder / 'screen.html').resolve().as_uri()}#start=the-siege")
        session = page.context.new_cdp_session(page)
        session.send("Performance.enable", {"timeDomain": "threadTicks"})

        def spent() -> float:
            metrics = session.send("Performance.getMetrics")["metrics"]
            return 1000 * next(float(it["value"]) for it in metrics if it["name"] == "ThreadTime")

        times = []
        while True:
            # The bars are still moving from the last press.
            page.wait_for_timeout(500)
            start = spent()
            if not page.evaluate(PLAY):
                break
            times.append(spent() - start)
        print(json.dumps(times))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
