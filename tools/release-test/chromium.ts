import { chromium } from "playwright-core";
import { afterAll, beforeAll } from "vitest";
import { shell } from "./outside.ts";

/** Starts a browser for the tests of a file, and gives a way to open a page and hear what goes wrong in it. */
export function useChromium() {
  let browser = null;
  beforeAll(async () => {
    const executablePath = process.env.CHROMIUM ?? (await shell(".", "command -v chromium")).trim();
    const features = ["gpu", "quic", "sync", "background-networking", "component-update"];
    browser = await chromium.launch({ executablePath, args: features.map((name) => `--disable-${name}`) });
  });
  afterAll(() => browser?.close());

  return async () => {
    const page = await browser.newPage();
    const problems = [];
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
    page.on("dialog", (dialog) => problems.push(dialog.message()) && dialog.dismiss());
    return { page, problems };
  };
}
