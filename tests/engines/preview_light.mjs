// usage: preview_light.mjs BROWSER ADDRESS
// The preview shows a scene in linear light that is white at an alpha of a quarter.
import { runSteps, untilShown } from "./pages.mjs";
import { openPreview } from "./preview_page.mjs";

const [browser, address] = process.argv.slice(2);
const grey = (level) => [level, level, level];

// Blended in sRGB, these would be 64, and 140 and 179.
await runSteps(browser, {
  async "it is blended as light on each background"(page) {
    await openPreview(page, address, "ground=dark", grey(137));
    await openPreview(page, address, "", grey(160));
    await untilShown(page, grey(185));
  },
});
