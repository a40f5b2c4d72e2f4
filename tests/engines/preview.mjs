// usage: preview.mjs BROWSER ADDRESS
// Works the preview of the scenes that test_pages.py makes, and saves them meanwhile.
import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import {
  assertNoSidewaysScroll,
  box,
  copied,
  find,
  pointAt,
  runSteps,
  text,
  until,
  untilShown,
  untilText,
} from "./pages.mjs";

const [browser, address] = process.argv.slice(2);
const [RED, LIME, BLUE] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
];

async function open(page, hash, color = LIME) {
  await page.goto("about:blank"); // a new hash alone would not wait for the page to change
  await page.goto(`${address}#${hash}`);
  await page.waitForSelector("#stage canvas");
  await untilShown(page, color);
}
const enter = (page, label, value) =>
  page.$eval(
    `[aria-label="${label}"]`,
    (input, value) => {
      input.value = value;
      input.dispatchEvent(new Event("input"));
    },
    value,
  );
const widthOf = async (page, color) =>
  (await find(page, color)).map(({ left, right }) => right - left)[0];

await runSteps(browser, {
  async "it plays, pauses and scrubs"(page) {
    await open(page, "");
    for (const frame of [7, 2]) await untilText(page, "#frame", `frame ${frame} of 0–10`);
    await page.keyboard.press(" ");
    assert.equal(await text(page, "#play"), "Play");
    await enter(page, "Frame", 9);
    await page.keyboard.press("ArrowRight");
    await untilText(page, "#frame", "frame 10 ");
    const whole = await widthOf(page, LIME);
    await enter(page, "Frame", 5);
    await untilText(page, "#frame", "frame 5 ");
    assert.equal(await widthOf(page, LIME), whole / 2);
    await pointAt(page, LIME);
    assert.match(await text(page, "#pointer"), /#00ff00ff \(0, 255, 0, 255\)/);
    await page.click("#light");
    assert.equal(await widthOf(page, [255, 255, 255]), whole / 2);
    await page.click("#zoom-out");
    assert.ok((await widthOf(page, LIME)) < whole / 2);
  },

  async "variants and params are chosen, kept and copied"(page) {
    await open(page, "frame=10");
    await page.keyboard.press("ArrowDown");
    await untilShown(page, BLUE);
    assert.equal(
      await page.$eval("#variant", (picker) => picker.value),
      "<img src=x onerror=fail()>",
    );
    const whole = await widthOf(page, BLUE);
    await enter(page, "params.hp", 0.25);
    await enter(page, "params.accent", "#ff0000");
    await untilShown(page, RED);
    await until(page, () => location.hash.includes("ff0000"));
    await page.reload();
    await page.waitForSelector(".control.tuned");
    assert.equal(await widthOf(page, RED), whole / 4);
    assert.equal(
      await copied(page, "#copy-flags"),
      "--set params.hp=0.25 --set 'params.accent=#ff0000'",
    );
    assert.equal(await copied(page, "#copy-json"), '{"params.hp":0.25,"params.accent":"#ff0000"}');
    await page.click('[aria-label="Reset params.accent"]');
    await untilShown(page, BLUE);
  },

  async "a uniform has the shader's range"(page) {
    await open(page, "");
    await page.select("#scene", "orb.gdshader");
    await untilShown(page, RED);
    const slider = '[aria-label="orb.uniforms.level"]';
    assert.deepEqual(await page.$eval(slider, ({ min, max, value }) => [min, max, value]), [
      "-1",
      "2",
      "1",
    ]);
    const track = await box(page, slider);
    await page.mouse.click(track.left + 2, track.top + track.height / 2);
    await untilShown(page, [0, 0, 0]);
    assert.equal(await text(page, "#flags"), "--set orb.uniforms.level=-1");
  },

  async "a save shows, and a broken one shows its error over the picture"(page) {
    const original = await readFile("s.json", "utf8");
    await open(page, "frame=5");
    await writeFile("s.json", original.replace('"amount"', '"<b>amount"'));
    await page.waitForSelector("#error", { visible: true });
    assert.match(await text(page, "#error"), /s.json:1:\d+: error: .*unknown field "<b>amount"/);
    assert.ok((await widthOf(page, LIME)) > 0);
    await writeFile("s.json", original.replace("lime", "red"));
    await untilShown(page, RED);
    assert.ok(
      (await page.$eval("#error", ({ hidden }) => hidden)) &&
        (await text(page, "#frame")).includes("frame 5 "),
    );
    await writeFile("s.json", original);
  },

  async "it fits every width"(page) {
    for (const width of [390, 1024, 1440]) {
      await page.setViewport({ width, height: 800 });
      await open(page, "frame=10");
      await until(
        page,
        (least) => document.querySelector("#stage canvas").width > least,
        0.6 * width,
      );
      assert.ok((await widthOf(page, LIME)) > 0.6 * width);
      await assertNoSidewaysScroll(page);
    }
  },
});
