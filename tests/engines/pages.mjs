// Chromium or Firefox, for the tests of the report and the preview. Playwright drives only its own
// build of Firefox, so these use Puppeteer.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import puppeteer from "puppeteer-core";

const PROGRAMS = {
  chrome: "command -v chromium",
  firefox: "command -v firefox-esr || command -v firefox",
};

/** Runs each step in a new tab, and names those that fail. */
export async function runSteps(name, steps) {
  const isRoot = process.getuid?.() === 0;
  const browser = await puppeteer.launch({
    browser: name,
    executablePath: execSync(PROGRAMS[name]).toString().trim(),
    args: name === "chrome" ? ["--disable-quic", ...(isRoot ? ["--no-sandbox"] : [])] : [],
  });
  const failed = [];
  try {
    for (const [title, step] of Object.entries(steps)) {
      const page = await browser.newPage();
      const errors = [];
      page.on("pageerror", (error) => errors.push(error));
      await page.setViewport({ width: 1440, height: 850 });
      console.log(title);
      await step(page).catch((error) => errors.push(error));
      for (const error of errors) console.log(error);
      if (errors.length) failed.push(title);
      await page.close();
    }
  } finally {
    await browser.close();
  }
  assert.deepEqual(failed, []);
}

export const [RED, LIME, BLUE] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
];
export const PHONE = { width: 390, height: 664 };

export const text = (page, selector) => page.$eval(selector, (node) => node.textContent);
export const box = (page, selector) =>
  page.$eval(selector, (node) => node.getBoundingClientRect().toJSON());
export const until = (page, condition, ...values) =>
  page.waitForFunction(condition, { polling: 20 }, ...values);
export const untilText = (page, selector, part) =>
  until(
    page,
    (selector, part) => document.querySelector(selector).textContent.includes(part),
    selector,
    part,
  );

/** For each pane, the box and the number of its pixels that have about this colour. */
export function find(page, color) {
  return page.$$eval(
    "#stage canvas",
    (canvases, color) =>
      canvases.map((canvas) => {
        const { width, height } = canvas;
        const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
        const found = { count: 0, left: width, right: 0, top: height, bottom: 0, width, height };
        for (let i = 0; i < width * height; i++) {
          if (
            data[4 * i + 3] < 250 ||
            color.some((level, c) => Math.abs(data[4 * i + c] - level) > 12)
          )
            continue;
          const [x, y] = [i % width, Math.floor(i / width)];
          found.count++;
          [found.left, found.right] = [Math.min(found.left, x), Math.max(found.right, x + 1)];
          [found.top, found.bottom] = [Math.min(found.top, y), Math.max(found.bottom, y + 1)];
        }
        return found;
      }),
    color,
  );
}

export async function untilShown(page, color) {
  for (let tries = 0; (await find(page, color))[0].count === 0; tries++)
    assert.ok(tries < 3000, `no ${color}`);
}

/** Points at the middle of what has a colour in the first pane. */
export async function pointAt(page, color) {
  const [[found], pane] = [await find(page, color), await box(page, "#stage canvas")];
  await page.mouse.move(
    pane.left + (found.left + found.right) / 2,
    pane.top + (found.top + found.bottom) / 2,
  );
}

/** What a button hands to the clipboard. */
export async function copied(page, selector) {
  await page.evaluate(() => {
    navigator.clipboard.writeText = async (text) => void (window.clipped = text);
  });
  await page.click(selector);
  await untilText(page, selector, "Copied");
  return page.evaluate(() => window.clipped);
}

export async function assertNoSidewaysScroll(page) {
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
}

/** All of it is on the screen, and nothing covers its middle. */
export async function assertInView(page, selector) {
  const isInView = await page.$eval(selector, (node) => {
    const { left, right, top, bottom, height } = node.getBoundingClientRect();
    const seen = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
    return height > 0 && top >= 0 && bottom <= innerHeight + 1 && node.contains(seen);
  });
  assert.ok(isInView, `${selector} is out of view`);
}
