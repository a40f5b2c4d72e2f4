// usage: saber.mjs PRELOAD CREATE CLIP...
// Has the manual's Phaser code load the atlas, and plays the clips in a chain on one sprite at the
// middle of the page. It saves shotN.png for each frame, and prints the frames' names.
import { startPhaser, withSite } from "./site.mjs";

const [preload, create, ...clips] = process.argv.slice(2);
const viewport = { width: 256, height: 256 };

function start(clips) {
  window.scene.children.removeAll(true);
  window.sprite = window.scene.add.sprite(128, 128, "ui");
  window.sprite.play({ key: clips[0], repeat: 0 });
  window.sprite.chain(clips.slice(1).map((key) => ({ key, repeat: 0 })));
}

// Draws the frame, and lets its time pass. Null once all have played.
function step() {
  const { game } = window.scene;
  const name = window.sprite.anims.isPlaying ? window.sprite.frame.name : null;
  game.renderer.preRender();
  game.scene.render(game.renderer);
  game.renderer.postRender();
  window.sprite.anims.update(0, window.sprite.anims.msPerFrame + 1e-6);
  return name;
}

await withSite(viewport, async (page) => {
  await startPhaser(page, viewport, [preload, create]);
  await page.evaluate(start, clips);
  for (let count = 0, name; (name = await page.evaluate(step)); count++) {
    await page.screenshot({ path: `shot${count}.png` });
    console.log(name);
  }
});
