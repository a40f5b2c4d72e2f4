// usage: preview.mjs BROWSER ADDRESS
// Works the preview of the scenes that test_pages.py makes, and saves them meanwhile.
/* global controls, player */
import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import {
  BLUE,
  LIME,
  PHONE,
  RED,
  assertInView,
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
import {
  enter,
  holdAnswers,
  input,
  openPreview,
  untilHeld,
  untilIdle,
  valueOf,
} from "./preview_page.mjs";

const [browser, address] = process.argv.slice(2);

const open = (page, hash, color = LIME) => openPreview(page, address, hash, color);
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
    assert.match(
      await copied(page, "#copy-flags"),
      /^--frame 10 --variant '<img .*>' --set params.hp=0.25 --set 'params.accent=#ff0000'$/,
    );
    assert.deepEqual(JSON.parse(await copied(page, "#copy-json")), {
      "params.hp": 0.25,
      "params.accent": "#ff0000",
      golden_frames: [10],
    });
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
    assert.equal(await text(page, "#flags"), "--frame 0 --set orb.uniforms.level=-1");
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

  async "a pause keeps the frame on screen, although later ones are on their way"(page) {
    for (const [key, further] of [
      [" ", 0],
      ["ArrowRight", 1],
    ]) {
      await open(page, "frame=2");
      await holdAnswers(page);
      await page.click("#play");
      await untilHeld(page);
      await until(page, () => player.frame > 4);
      await page.keyboard.press(key);
      await page.evaluate(() => {
        const output = document.querySelector("#frame");
        window.seen = new Set();
        new MutationObserver(() => window.seen.add(output.textContent)).observe(output, {
          childList: true,
        });
        window.release();
      });
      await untilIdle(page);
      const label = `frame ${2 + further} of 0–10`;
      assert.equal(await text(page, "#frame"), label);
      assert.ok(
        await page.evaluate((label) => [...window.seen].every((own) => own === label), label),
      );
    }
  },

  async "each scene keeps its tuning, variant, frame and zoom"(page) {
    await open(page, "frame=7");
    await page.keyboard.press("ArrowDown");
    await enter(page, "params.accent", "#ff0000");
    await untilShown(page, RED);
    await page.click("#zoom-out");
    const shown = async () => [await text(page, "#flags"), await widthOf(page, RED)];
    const before = await shown();
    await page.select("#scene", "orb.gdshader");
    await enter(page, "orb.uniforms.level", 0.5);
    await until(page, () => location.hash.includes("level"));
    await page.reload();
    await page.waitForSelector(".control.tuned");
    await page.select("#scene", "s.json");
    await page.waitForSelector(input("params.accent"));
    assert.deepEqual(await shown(), before);
    await page.select("#scene", "orb.gdshader");
    assert.equal(await valueOf(page, "orb.uniforms.level"), "0.5");
  },

  async "the legend's keys work after a click on a control"(page) {
    const labelled = ["params.hp", "params.hp, exactly", "Frame", "Reset params.accent"].map(input);
    for (const control of [...labelled, "#dark", "#controls summary"]) {
      await open(page, 'frame=5&set=[["params.accent","%2300ff00"]]');
      const afterClick = async (key) => {
        if (await page.$eval(control, (node) => node.checkVisibility({ visibilityProperty: true })))
          await page.click(control);
        await untilIdle(page);
        const before = await page.evaluate(() => [player.frame, [...controls.tuned].join()]);
        await page.keyboard.press(key);
        await untilIdle(page);
        assert.equal(await page.evaluate(() => [...controls.tuned].join()), before[1]);
        return before[0];
      };
      if (!control.includes("exactly")) {
        const frame = await afterClick("ArrowLeft");
        assert.equal(await text(page, "#frame"), `frame ${frame - 1} of 0–10`, control);
      }
      await afterClick("ArrowDown");
      assert.match(await valueOf(page, "Variant"), /img/, control);
      await afterClick("+");
      assert.equal(await page.$eval("#fit", (fit) => fit.ariaPressed), "false", control);
      await afterClick(" ");
      assert.equal(await text(page, "#play"), "Pause", control);
    }
  },

  async "a control that is reached by Tab keeps its keys"(page) {
    await open(page, "frame=5");
    await page.click(input("params.hp, exactly"));
    await page.keyboard.down("Shift");
    await page.keyboard.press("Tab");
    await page.keyboard.up("Shift");
    await page.keyboard.press("ArrowRight");
    await untilText(page, "#flags", "--frame 5 --variant plain --set params.hp=");
  },

  async "an error stays selected"(page) {
    const original = await readFile("s.json", "utf8");
    await open(page, "");
    await writeFile("s.json", original.replace('"amount"', '"amont"'));
    await untilText(page, "#error", "amont");
    await page.waitForSelector("#error", { visible: true });
    const version = await page.$eval("#error", (error) => {
      getSelection().setBaseAndExtent(error.firstChild, 0, error.firstChild, 6);
      return player.version;
    });
    await until(page, (version) => player.version > version + 1, version); // it is read again
    assert.equal(await page.evaluate(() => String(getSelection())), "s.json");
    await writeFile("s.json", original);
  },

  async "on a phone the picture stays in view beside each control"(page) {
    await page.setViewport(PHONE);
    await open(page, "frame=10");
    for (const label of await page.$$eval("#controls input", (all) =>
      all.map((own) => own.ariaLabel),
    )) {
      await page.$eval(input(label), (node) => node.scrollIntoView({ block: "center" }));
      await assertInView(page, input(label));
      await assertInView(page, "#stage canvas");
    }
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
