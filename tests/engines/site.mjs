// The current folder as a site on localhost, for the game engines.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import { withPage } from "./browser.mjs";

const TYPES = { css: "text/css", png: "image/png", js: "text/javascript" };

export async function withSite(viewport, use) {
  const server = createServer(async (request, response) => {
    const name = decodeURIComponent(request.url.slice(1));
    const content = name
      ? await readFile(name).catch(() => "")
      : '<!doctype html><body style="margin: 0; background: #808080">';
    response.setHeader("Content-Type", TYPES[name.split(".").pop()] ?? "text/html");
    response.end(content);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  try {
    await withPage(viewport, async (page) => {
      await page.goto(`http://127.0.0.1:${server.address().port}/`);
      await use(page);
    });
  } finally {
    server.close();
  }
}

export async function addEngine(page, engine) {
  const library = engine === "pixi" ? "pixi.js/dist/pixi.min.js" : "phaser/dist/phaser.min.js";
  await page.addScriptTag({
    path: fileURLToPath(new URL(`../node_modules/${library}`, import.meta.url)),
  });
}

// Runs the manual's two pieces of code in a new game, whose scene is then the page's `scene`.
// No time passes in it until its loop is woken.
export async function startPhaser(page, viewport, [preload, create]) {
  await addEngine(page, "phaser");
  await page.evaluate(
    async ({ viewport, preload, create }) => {
      window.scene = await new Promise((resolve) => {
        new Phaser.Game({
          ...viewport,
          backgroundColor: "#808080",
          audio: { noAudio: true },
          scene: {
            preload: new Function(preload),
            create() {
              resolve(this);
            },
          },
        });
      });
      window.scene.game.loop.sleep();
      new Function(create).call(window.scene);
    },
    { viewport, preload, create },
  );
}
