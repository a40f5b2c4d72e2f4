// Works every control of the report that test_report.py makes, and leaves screenshots.
import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { withPage } from "./browser.mjs";

const [hostileName] = process.argv.slice(2);

await withPage({ width: 1400, height: 700 }, async (page) => {
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  const decoded = () =>
    page.$$eval("img:not([hidden])", (all) => Promise.all(all.map((image) => image.decode())));
  const shot = async (name) => {
    await decoded();
    await page.locator("#expected").screenshot({ path: `${name}.png`, animations: "allow" });
  };
  await page.goto(pathToFileURL("report/index.html").href);
  assert.match(await page.textContent("#verdict"), /^1000 failed/);
  assert.ok(requests.length < 10 && requests.every((url) => url.startsWith("file:")));
  assert.ok((await page.locator("*").count()) < 200);

  await page.fill("#filter", "onerror");
  await page.fill("#frame", "42");
  assert.equal(await page.textContent("#name"), `s_${hostileName}_0042.png`);
  await page.fill("#zoom", "2");
  for (const ground of ["light", "dark", "checker"]) {
    await page.selectOption("#ground", ground);
    await shot(ground);
  }
  await page.screenshot({ path: "page.png" });
  await page.hover("#expected", { position: { x: 41, y: 9 } });
  assert.equal(await page.textContent("#pointer"), "(10, 2)");

  await page.selectOption("#view", "slider");
  await page.fill("#split", "50");
  await shot("slider");
  await page.selectOption("#view", "blink");
  await page.waitForSelector("#overlay", { state: "hidden" });
  await page.waitForSelector("#overlay", { state: "visible" });
});
