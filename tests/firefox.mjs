// Runs a script of steps in Firefox, which Playwright cannot drive as Debian ships it.
// The arguments are the browser, the module with the steps, and what that module is given.
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";

const [executablePath, script, ...values] = process.argv.slice(2);
const browser = await puppeteer.launch({
  browser: "firefox",
  executablePath,
  extraPrefsFirefox: { "browser.download.folderList": 2, "browser.download.dir": process.cwd() },
  downloadBehavior: { policy: "allow", downloadPath: process.cwd() },
});
try {
  const { steps } = await import(pathToFileURL(script));
  const page = await browser.newPage();
  page.setDefaultTimeout(60_000);
  console.log(JSON.stringify((await steps(page, ...values)) ?? null));
} finally {
  await browser.close();
}
