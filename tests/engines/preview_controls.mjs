// usage: preview_controls.mjs BROWSER ADDRESS PROGRAM
// Tunes each kind of value in the scene that test_pages.py makes, and renders what the page copies.
/* global display */
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { readFile, writeFile } from "node:fs/promises";
import { box, copied, runSteps, text, untilText } from "./pages.mjs";
import {
  enter,
  holdAnswers,
  input,
  openPreview,
  untilHeld,
  untilIdle,
  valueOf,
} from "./preview_page.mjs";

const [browser, address, program] = process.argv.slice(2);

const open = (page, hash = "frame=4") => openPreview(page, address, hash);
const typesOf = (page, path) =>
  page.$$eval(`[data-path="${path}"] :is(input, select)`, (all) => all.map(({ type }) => type));
async function tuningOf(page, path) {
  await untilIdle(page);
  return JSON.parse(await text(page, "#json"))[path];
}
async function dragTo(page, label, share) {
  await page.$eval(input(label), (slider) => slider.scrollIntoView({ block: "center" }));
  const { left, top, width, height } = await box(page, input(label));
  await page.mouse.move(left + width / 2, top + height / 2);
  await page.mouse.down();
  for (const at of [0.4, share]) {
    await page.mouse.move(left + at * width, top + height / 2);
    await untilIdle(page);
  }
  await page.mouse.up();
}
async function type(page, label, value) {
  await page.click(input(`${label}, exactly`));
  await page.$eval(input(`${label}, exactly`), (box) => box.select());
  await page.keyboard.type(value);
}
const pixelsOnScreen = (page) =>
  page.evaluate(() => {
    const { width, height, read } = display.content;
    return Array.from({ length: width * height }, (_, i) => [
      ...read(i % width, Math.floor(i / width))[0].pixel,
    ]).flat();
  });
const rendered = (words) => [...execSync(`"${program}" render ${words} --format raw -o - -q`)];

await runSteps(browser, {
  async "a bool is a switch, which leaves the keys to the page"(page) {
    await open(page);
    for (const [label, path, tuning] of [
      ["params.frost", "params.frost", true],
      ["k.uniforms.lit", "k.uniforms.lit", false],
      ["k.uniforms.flips.y", "k.uniforms.flips", [0, 1]],
    ]) {
      assert.ok((await typesOf(page, path)).every((type) => type === "checkbox"));
      await page.click(input(label));
      for (const key of "  ") await page.keyboard.press(key);
      assert.deepEqual(await tuningOf(page, path), tuning);
    }
  },

  async "an int and a stepped range move in steps"(page) {
    await open(page);
    for (const [path, part, step] of [
      ["params.pips", "", 1],
      ["params.lives", "", 1],
      ["k.uniforms.count", "", 1],
      ["k.uniforms.cells", ".x", 1],
      ["hp.segments", "", 1],
      ["k.uniforms.level", "", 0.25],
    ]) {
      await dragTo(page, path + part, 0.72);
      const [number] = [await tuningOf(page, path)].flat();
      assert.ok(number > 0 && number % step === 0, `${path} is ${number}`);
    }
    assert.equal(await tuningOf(page, "k.uniforms.level"), 1.25);
    assert.equal((await tuningOf(page, "k.uniforms.cells"))[1], 12345);
  },

  async "an enum and a choice are menus"(page) {
    await open(page);
    const menu = input("k.uniforms.mode");
    assert.deepEqual(
      await page.$$eval(`${menu} :not([hidden])`, (all) =>
        all.map((own) => [own.text, own.value, own.selected]),
      ),
      [
        ["Off", "0", false],
        ["Slow", "30", true],
        ["Fäst", "31", false],
      ],
    );
    await page.select(menu, "31");
    await page.select(input("hp.cap"), "0");
    assert.equal(await tuningOf(page, "k.uniforms.mode"), 31);
    assert.equal(await tuningOf(page, "hp.cap"), "butt");
  },

  async "a bright colour keeps its brightness"(page) {
    const path = "k.uniforms.glare";
    await open(page);
    assert.equal(await valueOf(page, path), "#ff8000");
    assert.equal(await valueOf(page, `${path} intensity, exactly`), "4");
    await enter(page, `${path} alpha`, 0.5);
    assert.deepEqual(await tuningOf(page, path), [4, 2, 0, 0.5]);
    await enter(page, path, "#003300");
    await enter(page, path, "#0033ff");
    assert.deepEqual(await tuningOf(page, path), [0, 0.8, 4, 0.5]);
    await type(page, `${path} intensity`, "10");
    assert.deepEqual(await tuningOf(page, path), [0, 2, 10, 0.5]);
  },

  async "four numbers within 0 to 1 stay sliders through a drag"(page) {
    await open(page);
    for (const path of ["params.box", "params.uv"]) {
      await type(page, `${path}.z`, "5");
      await untilIdle(page);
      await dragTo(page, `${path}.z`, 0.07);
      assert.equal((await typesOf(page, path)).join(), Array(4).fill("range,number").join());
      assert.ok((await tuningOf(page, path))[2] < 1);
    }
  },

  async "x and y that are typed on a slow scene both hold"(page) {
    await open(page, "");
    await holdAnswers(page);
    await untilHeld(page);
    await type(page, "k.uniforms.place.x", "0.25");
    await page.evaluate(() => {
      const { release } = window; // only the answer from before x
      window.gate = new Promise((resolve) => (window.release = resolve));
      release();
    });
    await type(page, "k.uniforms.place.y", "-0.5");
    assert.equal(await valueOf(page, "k.uniforms.place.x, exactly"), "0.25");
    await page.evaluate(() => window.release());
    await untilText(page, "#flags", "k.uniforms.place=[0.25,-0.5]");
  },

  async "the flags and the JSON give the picture on screen"(page) {
    const scene = JSON.parse(await readFile("s.json", "utf8"));
    for (const place of ["frame=6&variant=b_it's", "variant=b_x"]) {
      await open(page, place);
      await enter(page, "hp.color", "#3366ff");
      await enter(page, "hp.opacity", 0.5);
      await page.click(input("params.frost"));
      const flags = await copied(page, "#copy-flags");
      const variant = JSON.parse(await copied(page, "#copy-json"));
      const pixels = await pixelsOnScreen(page);
      assert.deepEqual(rendered(`s.json ${flags}`), pixels);
      await writeFile("pasted.json", JSON.stringify({ ...scene, variants: { variant } }));
      assert.deepEqual(rendered(`pasted.json --frame ${variant.golden_frames}`), pixels);
      assert.notDeepEqual(
        rendered(`s.json --variant a_x --frame ${variant.golden_frames}`),
        pixels,
      );
    }
  },
});
