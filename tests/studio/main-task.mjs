// Raises an army, changes it, and forecasts a battle for it.
export async function steps(page, address) {
  const press = (text) => page.locator(`::-p-text(${text})`).click();
  await page.setViewport({ width: 1280, height: 900 });
  await page.goto(address);
  await press("Try Horde of Berserkers");
  // `fill` would empty the box with no event, so a redraw could put the old figure back.
  await page.locator("#f-members").click({ count: 3 });
  await page.keyboard.type("250");
  await page.waitForFunction(() => document.querySelector(".sheet iframe")?.srcdoc.includes("250 strong"));

  await page.locator("nav a[href='#/battles']").click();
  await page.locator("select[name=kind]").fill("war5e war");
  await page.locator("[data-post='/blank'] [name=name]").fill("The Ford");
  await press("Plan it");
  await page.locator("#f-a").fill("horde-of-berserkers");
  await page.locator("#f-b").fill("town-guard");
  return page
    .locator("#forecast .gauge")
    .map((gauge) => gauge.textContent)
    .wait();
}
