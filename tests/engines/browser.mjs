// Headless Chromium, for the tests that need a real browser.
import { execSync } from "node:child_process";
import { chromium } from "playwright-core";

export async function withPage(viewport, use) {
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim(),
    args: [
      "--disable-quic",
      "--use-angle=swiftshader",
      "--enable-unsafe-swiftshader",
      "--force-color-profile=srgb",
    ],
  });
  try {
    const page = await browser.newPage({ viewport });
    const errors = [];
    page.on("pageerror", (error) => errors.push(error));
    page.on("requestfailed", (request) => errors.push(new Error(`cannot load ${request.url()}`)));
    await use(page);
    if (errors.length) throw errors[0];
  } finally {
    await browser.close();
  }
}
