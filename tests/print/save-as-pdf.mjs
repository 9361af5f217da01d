// Prints some pages of a folder as 0.pdf, 1.pdf and so on, with no shrinking to fit.
export async function steps(page, folder, ...names) {
  for (const [place, name] of names.entries()) {
    await page.goto(`${folder}/${name}`);
    await page.evaluate(() => globalThis.laidOut);
    await page.pdf({ path: `${place}.pdf`, format: "a4", preferCSSPageSize: true });
  }
}
