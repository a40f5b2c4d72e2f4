// usage: gauge.mjs ENGINE SHARES PRELOAD CREATE
// Runs the manual's gauge in Phaser, or else in ./page.html, and saves shotN.png for each share.
import { addEngine, withSite } from "./site.mjs";

const [engine, shares, ...snippets] = process.argv.slice(2);
const viewport = { width: 128, height: 48 };

async function startPhaser({ snippets, viewport }) {
  const scene = await new Promise((resolve) => {
    new Phaser.Game({
      ...viewport,
      type: Phaser.WEBGL,
      backgroundColor: "#808080",
      audio: { noAudio: true },
      scene: {
        preload: new Function(snippets[0]),
        create() {
          resolve(this);
        },
      },
    });
  });
  new Function(snippets[1]).call(scene);
  window.showHealth = (share) => {
    scene.showHealth(share);
    return new Promise((resolve) => scene.game.events.once("postrender", () => resolve()));
  };
}

await withSite(viewport, async (page) => {
  if (engine === "phaser") {
    await addEngine(page, engine);
    await page.evaluate(startPhaser, { snippets, viewport });
  } else {
    await page.goto(`${page.url()}page.html`);
  }
  for (const [i, share] of JSON.parse(shares).entries()) {
    await page.evaluate((share) => window.showHealth(share), share);
    if (engine === "web") await page.waitForTimeout(500); // backgrounds load without an event
    await page.screenshot({ path: `shot${i}.png` });
  }
});
