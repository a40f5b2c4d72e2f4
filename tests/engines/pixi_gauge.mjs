// usage: pixi_gauge.mjs SHARES SNIPPET
// Runs the manual's gauge in PixiJS, and saves shotN.png for each share.
import { addEngine, withSite } from "./site.mjs";

const [shares, snippet] = process.argv.slice(2);

async function start(snippet) {
  const app = (window.app = new PIXI.Application());
  await app.init({
    preference: "webgl",
    width: 256,
    height: 128,
    background: "#808080",
    autoStart: false,
  });
  document.body.append(app.canvas);
  await new Function("app", `return (async () => {${snippet}})()`)(app);
}

function show(share) {
  window.app.stage.children[0].show(share);
  window.app.render();
}

await withSite({ width: 256, height: 128 }, async (page) => {
  await addEngine(page, "pixi");
  await page.evaluate(start, snippet);
  for (const [i, share] of JSON.parse(shares).entries()) {
    await page.evaluate(show, share);
    await page.screenshot({ path: `shot${i}.png` });
  }
});
