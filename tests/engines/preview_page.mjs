// Ways to work the preview's page.
/* global isStale */
import { until, untilShown } from "./pages.mjs";

export const input = (label) => `[aria-label="${label}"]`;

/** It counts the page's requests for frames, and can hold their answers back. */
function watchFetches() {
  const { fetch } = window;
  Object.assign(window, { asked: 0, held: 0, gate: null });
  window.fetch = async (address) => {
    if (!address.startsWith("frame")) return fetch(address);
    window.asked++;
    const response = await fetch(address);
    const bytes = await response.arrayBuffer();
    window.held++;
    await window.gate;
    window.held--;
    setTimeout(() => window.asked--);
    return Object.assign(response, { arrayBuffer: async () => bytes });
  };
}

export async function openPreview(page, address, hash, color) {
  await page.goto("about:blank"); // a new hash alone would not wait for the page to change
  await page.goto(`${address}#${hash}`);
  await page.waitForSelector(".control");
  if (color) await untilShown(page, color);
  await page.evaluate(watchFetches);
}

/** As a slow scene does, until the page calls `release`. */
export const holdAnswers = (page) =>
  page.evaluate(() => void (window.gate = new Promise((resolve) => (window.release = resolve))));
export const untilHeld = (page) => until(page, () => window.held > 0);
export const untilIdle = (page) => until(page, () => window.asked === 0 && !isStale);

export async function valueOf(page, label) {
  return (await page.waitForSelector(input(label))).evaluate(({ value }) => value);
}

export async function enter(page, label, value) {
  const field = await page.waitForSelector(input(label));
  await field.evaluate((field, value) => {
    field.value = value;
    field.dispatchEvent(new Event("input"));
  }, value);
}
