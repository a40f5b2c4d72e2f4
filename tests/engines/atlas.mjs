// usage: atlas.mjs ENGINE CELL COLUMNS ROWS CLIP...
// Serves the current folder on localhost, has the engine draw each clip of ./ui.* as a row of
// frames over grey, and saves shot.png.
import { addEngine, withSite } from "./site.mjs";

const [engine, ...rest] = process.argv.slice(2);
const [cell, columns, rows] = rest.slice(0, 3).map(Number);
const job = {
  cell,
  columns,
  clips: rest.slice(3),
  width: cell * columns,
  height: cell * rows,
  engine,
};

function drawWithPhaser({ cell, clips, width, height, engine }) {
  return new Promise((resolve) => {
    const scene = {
      preload() {
        if (engine === "phaser-aseprite") this.load.aseprite("ui", "ui.png", "ui.json");
        else if (engine === "phaser-multi") this.load.multiatlas("ui", "ui.json");
        else this.load.atlas("ui", "ui.png", "ui.json");
      },
      create() {
        if (engine === "phaser-aseprite") this.anims.createFromAseprite("ui");
        const all = this.textures.get("ui").getFrameNames().sort();
        clips.forEach((clip, row) => {
          const names =
            this.anims.get(clip)?.frames.map((frame) => frame.textureFrame) ??
            all.filter((name) => name.startsWith(`${clip}_`));
          // The scenes' anchor is the middle of the bottom edge.
          names.forEach((name, i) =>
            this.add.sprite((i + 0.5) * cell, (row + 1) * cell, "ui", name),
          );
        });
        this.game.events.once("postrender", resolve);
      },
    };
    new Phaser.Game({
      type: Phaser.WEBGL,
      width,
      height,
      backgroundColor: "#808080",
      scene,
      audio: { noAudio: true },
    });
  }).then(() => {});
}

async function drawWithPixi({ cell, clips, width, height }) {
  const app = new PIXI.Application();
  await app.init({ width, height, background: "#808080", preference: "webgl" });
  document.body.append(app.canvas);
  const sheet = await PIXI.Assets.load("ui.json");
  const animations = Object.assign(
    {},
    ...[sheet, ...sheet.linkedSheets].map((page) => page.animations),
  );
  clips.forEach((clip, row) => {
    animations[clip].forEach((texture, i) =>
      app.stage.addChild(new PIXI.Sprite({ texture, x: (i + 0.5) * cell, y: (row + 1) * cell })),
    );
  });
  app.render();
}

// Each element is the clip's animation, paused in the middle of one frame.
function drawWithCss({ cell, columns, clips }) {
  clips.forEach((clip, row) => {
    for (let i = 0; i < columns; i++) {
      const sprite = document.body.appendChild(document.createElement("div"));
      if (clip.includes(" ")) sprite.dataset.sprite = clip;
      else sprite.className = clip;
      Object.assign(sprite.style, {
        position: "absolute",
        left: `${i * cell}px`,
        top: `${row * cell}px`,
      });
      const [animation] = sprite.getAnimations();
      animation.pause();
      animation.currentTime = ((i + 0.5) * 1000) / 30;
    }
  });
}

await withSite({ width: job.width, height: job.height }, async (page) => {
  if (engine === "css") {
    await page.addStyleTag({ url: "ui.css" });
    await page.evaluate(drawWithCss, job);
  } else {
    await addEngine(page, engine);
    await page.evaluate(engine === "pixi" ? drawWithPixi : drawWithPhaser, job);
  }
  await page.waitForTimeout(500); // backgrounds load without an event
  await page.screenshot({ path: "shot.png" });
});
