// Plays the package's example page to half a second, with the slider at 0.4, and saves its canvas.
// usage: example.mjs FILE [SCREENSHOT], in the package's folder
import { writeFileSync } from "node:fs";
import { withSite } from "../engines/site.mjs";

await withSite({ width: 700, height: 400 }, async (page) => {
  await page.addInitScript(() => {
    window.requestAnimationFrame = (play) => (window.play = play);
  });
  await page.goto(new URL("example/index.html", page.url()).href);
  await page.waitForFunction(() => window.play, null, { polling: 50 });
  await page.getByLabel("Health", { exact: true }).fill("0.4");
  const pixels = await page.evaluate(() => {
    window.play(505);
    const canvas = document.querySelector("canvas");
    return [...canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data];
  });
  writeFileSync(process.argv[2], Uint8Array.from(pixels));
  if (process.argv[3]) await page.screenshot({ path: process.argv[3] });
});
