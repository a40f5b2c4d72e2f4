// usage: gauge.mjs ENGINE SHARES PRELOAD CREATE
// Runs the manual's gauge in Phaser, or else in ./page.html, and saves shotN.png for each share.
import { startPhaser, withSite } from "./site.mjs";

const [engine, shares, ...snippets] = process.argv.slice(2);
const viewport = { width: 128, height: 48 };

function showInPhaser(share) {
  const { scene } = window;
  scene.showHealth(share);
  scene.game.loop.wake();
  return new Promise((resolve) => scene.game.events.once("postrender", () => resolve()));
}

await withSite(viewport, async (page) => {
  if (engine === "phaser") await startPhaser(page, viewport, snippets);
  else await page.goto(`${page.url()}page.html`);
  for (const [i, share] of JSON.parse(shares).entries()) {
    await page.evaluate(engine === "phaser" ? showInPhaser : (s) => window.showHealth(s), share);
    if (engine === "web") await page.waitForTimeout(500); // backgrounds load without an event
    await page.screenshot({ path: `shot${i}.png` });
  }
});
