// usage: report.mjs BROWSER HOSTILE_NAME
// Works the reports that test_pages.py makes, as someone with a failed check would.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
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

const [browser, hostile] = process.argv.slice(2);
const [CHANGED, MARK] = [
  [255, 40, 60],
  [255, 225, 77],
];

const settled = (page) => until(page, () => document.querySelector("#stage").ariaBusy === "false");
async function open(page, hash = "", folder = "report") {
  await page.goto("about:blank"); // a new hash alone would not wait for the page to change
  await page.goto(`${pathToFileURL(`${folder}/index.html`)}#${hash}`);
  await settled(page);
}
async function choose(page, label) {
  await page.$$eval(
    "#list button",
    (rows, label) => rows.find((row) => row.textContent.includes(label)).click(),
    label,
  );
}
async function press(page, key) {
  await page.keyboard.press(key);
  await settled(page);
}
const shownState = (page) =>
  page.evaluate(() => [
    ...["#name", "#approve", "#zoom", "[aria-current=true] b"].map(
      (id) => document.querySelector(id).textContent,
    ),
    ...[...document.querySelectorAll("[aria-pressed=true]")].map((button) => button.id),
    ...[...document.querySelectorAll("#stage canvas")].map((canvas) => canvas.toDataURL()),
  ]);

/** Opens the report from a server that lacks one picture, and holds some back until each is released. */
async function serveSlowly(page, hash, slow) {
  const held = [];
  const server = createServer(async ({ url }, response) => {
    if (slow.test(url)) await new Promise((resolve) => held.push(resolve));
    response.statusCode = url.includes("speck") ? 404 : 200;
    response.end(await readFile(`report${url}`).catch(() => ""));
  });
  await new Promise((resolve) => server.unref().listen(0, "127.0.0.1", resolve));
  await page.goto(`http://127.0.0.1:${server.address().port}/index.html#${hash}`);
  await settled(page);
  return {
    async release() {
      while (held.length === 0) await setTimeout(10);
      held.shift()();
    },
    close: () => server.close().closeAllConnections(),
  };
}
const picturesAndFigures = async (page) => [
  ...(await Promise.all(["#name", "#frame", "#message", "#legend"].map((id) => text(page, id)))),
  await find(page, LIME),
  await find(page, CHANGED),
];
async function filterBy(page, words) {
  await page.$eval("#filter", (filter) => filter.select());
  await page.type("#filter", words);
  await settled(page);
}

await runSteps(browser, {
  async "the address holds the failure and the view"(page) {
    await open(page);
    await choose(page, "dial");
    for (const id of ["#slide", "#dark", "#zoom-in"]) await page.click(id);
    await press(page, "ArrowRight");
    await until(page, () => /dial_0004.*slide.*at=.*dark/.test(location.hash));
    const before = await shownState(page);
    await page.reload();
    await settled(page);
    assert.deepEqual(await shownState(page), before);
    await page.goto(pathToFileURL("elsewhere.html").href);
    await page.evaluate(() => history.back());
    await until(page, () => document.querySelector("#stage")?.ariaBusy === "false");
    assert.deepEqual(await shownState(page), before);
    await choose(page, "shrunk");
    await page.evaluate(() => history.back());
    await untilText(page, "#approve", "dial.json");
    await settled(page);
    assert.deepEqual(await shownState(page), before);
  },

  async "a clip opens at its worst frame, over a strip"(page) {
    await open(page);
    await choose(page, "dial");
    assert.equal(await text(page, "#name"), "dial_0003.png");
    const heights = await page.$eval("#strip", (strip) =>
      [0, 1, 2, 3, 4, 5].map((frame) => {
        const { data } = strip
          .getContext("2d")
          .getImageData(((frame + 0.5) * strip.width) / 6, 0, 1, strip.height);
        return data.filter((level, i) => i % 4 === 3 && level > 200).length;
      }),
    );
    assert.ok(
      heights[0] === 0 &&
        heights[1] < heights[2] &&
        heights[2] < heights[3] &&
        heights[4] < heights[3],
      `${heights}`,
    );
  },

  async "a pixel has both values, exactly"(page) {
    await open(page, "name=shrunk");
    await pointAt(page, BLUE);
    assert.match(
      await text(page, "#pointer"),
      /^5\d, \d+expected #0000ffff \(0, 0, 255, 255\)actual none/,
    );
    await open(page, "name=faint");
    const pane = await box(page, "#stage canvas");
    await page.mouse.move(pane.left + pane.width / 2, pane.top + pane.height / 2);
    assert.match(
      await text(page, "#pointer"),
      /expected #12345602 \(18, 52, 86, 2\)actual #12355602 .*colour differs/,
    );
    await page.mouse.move(pane.left + 1, pane.top + 1);
    assert.equal(await text(page, "#pointer"), "");
  },

  async "two pixels are marked, and zooming leads to them"(page) {
    await open(page, "name=speck");
    assert.ok(parseFloat(await text(page, "#zoom")) < 0.6);
    assert.ok((await find(page, CHANGED))[2].count >= 1 && (await find(page, MARK))[2].count > 20);
    for (let i = 0; i < 5; i++) await press(page, "+");
    const [spot] = (await find(page, CHANGED)).slice(2);
    assert.ok(Math.abs(spot.left - spot.width / 2) < 20 && spot.count >= 128);
    await page.click("#stage canvas");
    await press(page, "ArrowLeft");
    const zoom = parseFloat(await text(page, "#zoom"));
    await press(page, "+");
    const [, actual, difference] = await Promise.all(
      [RED, RED, CHANGED].map(async (color, i) => (await find(page, color))[i]),
    );
    assert.equal(difference.left - difference.width / 2, actual.left - actual.width / 2);
    assert.ok(Math.abs(actual.left - actual.width / 2 - (96 - zoom)) <= 1, "the pan is kept");
  },

  async "touch and the mouse pan all panes"(page) {
    await open(page, "name=speck&at=8_900_100");
    const lefts = async () => [
      (await find(page, RED))[1].left,
      (await find(page, CHANGED))[2].left,
    ];
    const [before, pane] = [await lefts(), await box(page, "#stage canvas")];
    await page.touchscreen.touchStart(pane.left + 50, pane.top + 50);
    for (const x of [70, 90]) await page.touchscreen.touchMove(pane.left + x, pane.top + 50);
    await page.touchscreen.touchEnd();
    assert.deepEqual(
      await lefts(),
      before.map((left) => left + 40),
    );
    await page.mouse.move(pane.left + 90, pane.top + 50);
    await page.mouse.down();
    await page.mouse.move(pane.left + 60, pane.top + 50);
    await page.mouse.up();
    assert.deepEqual(
      await lefts(),
      before.map((left) => left + 10),
    );
  },

  async "what a picture has lost vanishes, in a blink and under the divider"(page) {
    await open(page, "name=shrunk&view=blink");
    for (const side of ["Actual", "Expected"]) await untilText(page, "figcaption", side);
    await press(page, " ");
    assert.equal(await text(page, "#pause"), "Resume");
    for (let i = 0; i < 2; i++) {
      await page.click("#flip");
      assert.equal(
        (await find(page, BLUE))[0].count > 0,
        (await text(page, "figcaption")).startsWith("Expected"),
      );
    }
    await page.click("#slide");
    assert.equal((await find(page, BLUE))[0].count, 0);
    const [handle, pane] = [await box(page, "#divider"), await box(page, "#stage canvas")];
    await page.mouse.move(handle.left + handle.width / 2, handle.top + 40);
    await page.mouse.down();
    await page.mouse.move(pane.right - 2, handle.top + 40);
    await page.mouse.up();
    assert.ok((await find(page, BLUE))[0].count > 0);
  },

  async "pictures are readable at every width"(page) {
    for (const width of [390, 1024, 1440]) {
      await page.setViewport({ width, height: 800 });
      for (const [name, least] of [
        ["dial_0003", 2],
        ["bar", 0.7],
      ]) {
        await open(page, `name=${name}`);
        await untilText(page, "#name", name);
        await settled(page);
        assert.ok(parseFloat(await text(page, "#zoom")) >= least, `${name} at ${width}`);
        await assertNoSidewaysScroll(page);
      }
    }
  },

  async "the strip stays put under a drag"(page) {
    await page.setViewport({ width: 1152, height: 720 });
    await open(page, "name=dial_0001");
    const strip = await box(page, "#strip");
    await page.mouse.move(strip.left + 1, strip.top + 9);
    await page.mouse.down();
    for (const frame of [2, 3, 4]) {
      await page.mouse.move(strip.left + ((frame + 0.5) * strip.width) / 6, strip.top + 9);
      await settled(page);
      assert.deepEqual(
        [await text(page, "#name"), await box(page, "#strip")],
        [`dial_000${frame}.png`, strip],
      );
    }
  },

  async "slow and absent pictures say so"(page) {
    const site = await serveSlowly(page, "name=dial_0003", /shrunk/);
    await untilShown(page, LIME);
    await choose(page, "shrunk");
    assert.ok(
      (await text(page, "#stage")).includes("Loading") && (await find(page, LIME))[0].count === 0,
    );
    await site.release();
    await untilShown(page, BLUE);
    await choose(page, "speck");
    await untilText(page, "#stage", "pictures/speck.pixels.js is absent");
    assert.equal((await find(page, BLUE))[0].count, 0);
    site.close();
  },

  async "pictures that load slowly move on, each with its own figures"(page) {
    const expected = [];
    for (const frame of [1, 2, 3, 5]) {
      await open(page, `name=dial_000${frame}`);
      expected.push(await picturesAndFigures(page));
    }
    const site = await serveSlowly(page, "name=dial_0001", /dial_000[2-5]/);
    for (let i = 0; i < 4; i++) await page.keyboard.press("ArrowRight");
    for (const [i, own] of expected.entries()) {
      if (i > 0) await site.release();
      await untilText(page, "#name", own[0]);
      assert.deepEqual(await picturesAndFigures(page), own);
    }
    await settled(page);
    site.close();
  },

  async "a link to what is not in the report says so"(page) {
    for (const [folder, hash, words] of [
      ["report", "name=dial_0000", "“dial_0000” is not among"],
      ["report", "name=nothing&filter=dial&view=blink", "“nothing” is not among"],
      ["report", "dial_0099", "“dial_0099” is not among"],
      ["suite", "name=clock.png", "clock.png passed, with 1 differing pixel ignored"],
    ]) {
      await open(page, "", folder);
      await page.evaluate((hash) => (location.hash = hash), hash);
      for (const arrive of [() => {}, () => page.reload()]) {
        await arrive();
        await untilText(page, "#empty", words);
        await assertInView(page, "#empty");
        assert.equal((await box(page, "#approve")).height, 0);
        assert.equal(await page.$("[aria-current=true]"), null);
      }
      await press(page, "ArrowDown");
      await assertInView(page, "#approve");
    }
    await open(page, "name=dial_0002.png");
    assert.equal(await text(page, "#name"), "dial_0002.png");
  },

  async "the filter leads to the failure that it names"(page) {
    await open(page);
    for (const [words, name] of [
      ["miss", "new"],
      ["dial_0001", "dial_0001"],
      ["DIAL_0005.png", "dial_0005"],
      ["g/dial_0002.png", "dial_0002"],
      ["resi", "shrunk"],
      ["chan dial 04", "dial_0004"],
      ["few_c", "few_c"],
    ]) {
      await filterBy(page, words);
      assert.equal(await text(page, "#name"), `${name}.png`);
      await page.click("#list button");
      assert.equal(await text(page, "#name"), `${name}.png`);
    }
    await open(page, "filter=dial_0001");
    assert.equal(await text(page, "#name"), "dial_0001.png");
    await open(page, "filter=miss", "suite");
    assert.equal(await text(page, "#name"), "new.png");
  },

  async "on a phone a tapped pixel's values, the reason and the rest of the list show"(page) {
    await page.setViewport(PHONE);
    await open(page, "name=bar");
    await assertInView(page, "#more");
    assert.match(await text(page, "#more"), /\d more/);
    await open(page, "name=dial_0003");
    for (const canvas of await page.$$("#stage canvas")) {
      await canvas.evaluate((node) => node.scrollIntoView());
      const { x, y, width, height } = await canvas.boundingBox();
      await page.touchscreen.tap(x + width / 2, y + height / 2);
      assert.match(await text(page, "#pointer"), /expected #.*actual #/);
      for (const part of [
        "#pointer :nth-child(2)",
        "#pointer :nth-child(3)",
        "#pointer :nth-child(4)",
        "#message",
        "#row",
      ])
        await assertInView(page, part);
    }
    assert.equal(await text(page, "#row"), "2 of 7 in the list");
    await page.click("#next");
    await settled(page);
    assert.equal(await text(page, "#name"), "faint.png");
    assert.equal(await text(page, "#pointer"), "", "this picture lacks that pixel");
  },

  async "the list tells kinds, counts and totals"(page) {
    await open(page);
    assert.equal(await text(page, "#verdict"), "10 of 12 frames failed; 2 goldens left over");
    assert.equal(await text(page, "#totals"), "8 changed 1 missing 1 resized 2 stale ");
    const rows = await page.$$eval("#list button", (all) => all.map((row) => row.textContent));
    assert.match(
      rows.join("|"),
      /dial.json5 changed up to \d+ pixels.*new.json1 missing.*shrunk.json1 resized.*2 stale/,
    );
    await press(page, "ArrowDown");
    assert.equal(
      await copied(page, "#copy"),
      "arclight check scenes/dial.json --golden g --update",
    );
    assert.match(
      await text(page, "#legend"),
      /colour differs: \d+alpha alone.*one picture only.*forgiven.*ignored.*tolerance/,
    );
    await page.type("#filter", "stale");
    assert.deepEqual(
      [(await page.$$("#list button")).length, await text(page, "#frame")],
      [1, "1 of 2"],
    );
    await page.type("#filter", " nothing");
    assert.equal(await text(page, "#empty"), "No failure matches “stale nothing”.");
  },

  async "a suite shows what was ignored"(page) {
    await open(page, "", "suite");
    assert.equal(await text(page, "#totals"), "1 changed 1 new 1 vanished ");
    assert.match(await text(page, "#legend"), /ignored: 1 differing/);
    assert.match(await text(page, "#message"), /\b1 (differing pixel is )?ignored/);
    await page.click("#others summary");
    await untilText(page, "#others", "clock.png passed, with 1 differing pixel ignored");
  },

  async "a thousand failures are light, and names stay text"(page) {
    await open(page, "", "many");
    assert.match(await text(page, "#verdict"), /^1,000 of 1,010 frames failed/);
    assert.ok((await page.$$("*")).length < 250);
    await page.type("#filter", "onerror");
    await settled(page);
    assert.equal(await text(page, "#name"), `s_${hostile}_0000.png`);
    await page.click("#light");
    assert.ok(
      (await find(page, [255, 255, 255]))[0].count > 0 && (await find(page, RED))[1].count > 0,
    );
  },
});
