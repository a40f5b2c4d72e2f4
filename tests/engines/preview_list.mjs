// usage: preview_list.mjs BROWSER ADDRESS
// Adds, renames and deletes scenes under a preview of the folder d and of named.json.
import assert from "node:assert/strict";
import { cp, mkdir, rename, rm, writeFile } from "node:fs/promises";
import { BLUE, LIME, RED, find, runSteps, text, until, untilShown, untilText } from "./pages.mjs";
import { enter, openPreview, valueOf } from "./preview_page.mjs";

const [browser, address] = process.argv.slice(2);

const untilListed = (page, paths) =>
  until(
    page,
    (paths) =>
      [...document.querySelectorAll("#scene :not([hidden])")].map(({ text }) => text).join(" ") ===
      paths,
    paths,
  );

await runSteps(browser, {
  async "the list follows its folders, and the scene on screen stays"(page) {
    await openPreview(page, address, "scene=d/b.json", BLUE);
    await mkdir("d/sub");
    await cp("d/a.json", "d/0.json");
    await cp("d/a.json", "d/sub/c.json");
    await writeFile("d/red.frag", "void main() { gl_FragColor = vec4(1, 0, 0, 1); }");
    await untilListed(page, "d/0.json d/a.json d/b.json d/sub/c.json d/red.frag named.json");
    assert.equal(await valueOf(page, "Scene"), "d/b.json");
    await page.select("#scene", "d/red.frag");
    await untilShown(page, RED);
    await rename("d/sub", "d/other");
    await Promise.all([rm("d/0.json"), rm("named.json")]);
    await untilListed(page, "d/a.json d/b.json d/other/c.json d/red.frag");
    await page.reload();
    await untilListed(page, "d/a.json d/b.json d/other/c.json d/red.frag");
    await page.select("#scene", "d/other/c.json");
    await untilShown(page, LIME);
  },

  async "a scene that is renamed on screen keeps its tuning"(page) {
    await openPreview(page, address, "scene=d/a.json", LIME);
    await enter(page, "hp.color", "#ff0000");
    await rename("d/a.json", "d/z.json");
    await untilText(page, "figcaption", "d/z.json, 64×64");
    await untilShown(page, RED);
    assert.equal(await valueOf(page, "Scene"), "d/z.json");
  },

  async "a scene that is deleted on screen is said to be gone, until it is back"(page) {
    await openPreview(page, address, "scene=d/b.json", BLUE);
    await rename("d/b.json", "b.json");
    for (const arrive of [() => {}, () => page.reload()]) {
      await arrive();
      await untilText(page, "#error", "d/b.json is not among the scenes");
      assert.deepEqual([(await find(page, BLUE))[0].count, await text(page, "#flags")], [0, ""]);
    }
    await cp("b.json", "d/b.json");
    await untilShown(page, BLUE);
    assert.ok(await page.$eval("#error", ({ hidden }) => hidden));
  },

  async "with no scene left, the first new one shows"(page) {
    await rm("d", { recursive: true });
    await page.goto(address);
    await untilText(page, "#error", "There is no scene");
    await cp("b.json", "d/new.json");
    await untilShown(page, BLUE);
  },
});
