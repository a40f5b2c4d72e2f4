// usage: snippets.mjs ENGINE SNIPPET...
// Runs the manual's code in the engine, and prints what the sprite that it plays shows on each of
// 100 ticks of 10 ms.
import { addEngine, startPhaser, withSite } from "./site.mjs";

const [engine, ...snippets] = process.argv.slice(2);
const job = { snippets, ticks: 100, tick: 10 };

function playInPhaser({ ticks, tick }) {
  const [sprite, still] = window.scene.children.list;
  if (still.frame.name !== "stamina_0003") throw new Error("the single frame is missing");
  return Array.from({ length: ticks }, (_, i) => {
    sprite.anims.update(i * tick, tick);
    return sprite.frame.name;
  });
}

async function playInPixi({ snippets, ticks, tick }) {
  const app = new PIXI.Application();
  await app.init({ preference: "webgl" });
  await new Function("app", `return (async () => {${snippets[0]}})()`)(app);
  const [sprite] = app.stage.children;
  const clock = PIXI.Ticker.shared;
  clock.stop();
  clock.lastTime = 0;
  return Array.from({ length: ticks }, (_, i) => {
    clock.update((i + 1) * tick);
    return sprite.texture.label;
  });
}

const viewport = { width: 256, height: 128 };
await withSite(viewport, async (page) => {
  await (engine === "pixi" ? addEngine(page, engine) : startPhaser(page, viewport, snippets));
  const shown = await page.evaluate(engine === "pixi" ? playInPixi : playInPhaser, job);
  console.log(JSON.stringify(shown));
});
