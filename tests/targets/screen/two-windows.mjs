// Plays a minute of the siege, saves, plays on, and loads, with the players' window open.
import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { setTimeout } from "node:timers/promises";

export async function steps(page, address) {
  await page.setViewport({ width: 1280, height: 900 });
  await page.goto(`${address}#start=the-siege`);
  const opened = new Promise((done) => page.once("popup", done));
  await page.locator("#players").click();
  const theirs = await opened;
  await page.bringToFront();
  const seen = [];
  async function minutesBecome(count) {
    const read = (it) => document.querySelector(".wx-track b")?.textContent === it;
    for (const each of [page, theirs]) await each.waitForFunction(read, { polling: 50 }, String(count));
    seen.push(count);
  }

  await page.locator("#do-fight_minute").click();
  await minutesBecome(1);
  await page.locator("button[title='Save to a file']").click();
  const file = resolve("war5e-save.json");
  for (let waits = 0; !existsSync(file) || !statSync(file).size; waits += 1) {
    if (waits > 400) throw new Error("Save wrote no file.");
    await setTimeout(50);
  }
  await page.locator("#do-fight_minute").click();
  await minutesBecome(2);
  await (await page.$("#file")).uploadFile(file);
  await minutesBecome(1);
  return seen;
}
