import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { optimize } from "@reknit/driver";
import { build } from "esbuild-wasm";
import { expect, test } from "vitest";
import { repositoryRoot } from "../dist/packages.js";
import { useChromium } from "./chromium.ts";
import { columns, emptyFolder, shell } from "./outside.ts";

const folder = emptyFolder();
const newPage = useChromium();

test("the libraries, bundled, optimize a module in a page, which then runs it", async () => {
  const contents = `import { optimize } from "@reknit/driver";
    import chr from "@reknit/pass-chr";
    import interchange from "@reknit/pass-loop-interchange";
    import reroll from "@reknit/pass-loop-reroll";
    import tile from "@reknit/pass-loop-tile";
    import vectorize from "@reknit/pass-loop-vectorize";
    globalThis.demo = async (list) => {
      const input = Uint8Array.from(list);
      const { bytes, rewritten } = optimize(input, { passes: [interchange, tile, vectorize, chr, reroll], goal: "speed", simd: true });
      const run = async (module) => (await WebAssembly.instantiate(module)).instance.exports.demo(300);
      return { rewritten, before: await run(input), after: await run(bytes) };
    };`;
  const stdin = { contents, resolveDir: join(repositoryRoot, "tools") };
  const { outputFiles } = await build({ stdin, bundle: true, platform: "browser", write: false });
  const { page, problems } = await newPage();
  await page.addScriptTag({ content: outputFiles[0].text });
  const { rewritten, before, after } = await page.evaluate((list) => globalThis.demo(list), [...readFileSync(columns)]);
  expect({ rewritten, after, problems }).toEqual({ rewritten: [0, 1], after: before, problems: [] });
});

test("DWARF follows the code in a page as it does in Node", async () => {
  const contents = `import { optimize } from "@reknit/driver";
    globalThis.demo = (list) => [...optimize(Uint8Array.from(list), { passes: [], rewriteAll: true, keepDebug: true }).bytes];`;
  const stdin = { contents, resolveDir: join(repositoryRoot, "tools") };
  const { outputFiles } = await build({ stdin, bundle: true, platform: "browser", write: false });
  const { page, problems } = await newPage();
  await page.addScriptTag({ content: outputFiles[0].text });
  const input = readFileSync(join(repositoryRoot, "packages/debug-info/test/compiled/dwarf-5.wasm"));
  const bytes = await page.evaluate((list) => globalThis.demo(list), [...input]);
  expect({ bytes, problems }).toEqual({
    bytes: [...optimize(input, { passes: [], rewriteAll: true }).bytes],
    problems: [],
  });
});

test.each([1300, 800])("at %i pixels, the report's first screen has a change, its line, and advice", async (width) => {
  const input = "$REKNIT/packages/debug-info/test/compiled/dwarf-5.wasm";
  await shell(folder, `node "$REKNIT/packages/reknit/bin/reknit.js" opt "${input}" -o sum.wasm --report lines.html`);
  const { page, problems } = await newPage();
  await page.setViewportSize({ width, height: 800 });
  await page.goto(pathToFileURL(join(folder, "lines.html")).href);
  expect(await page.locator(".changes .place").allTextContents()).toContain("sum.c:10");
  for (const section of [".changes", ".advice"]) {
    const box = await page.locator(`${section} .finding`).first().boundingBox();
    expect(box.width).toBeGreaterThan(500);
    expect(box.y + box.height).toBeLessThan(800);
  }
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
  await page.locator(".flags button", { hasText: "--simd" }).click();
  expect(await page.locator(".changes .row").count()).toBe(0);
  expect(await page.locator(".advice .row").first().textContent()).toContain("--simd");
  expect(problems).toEqual([]);
});

test("the report of 2,000 functions can be clicked through, and shows names as text", async () => {
  const reknit = `node "$REKNIT/packages/reknit/bin/reknit.js"`;
  const name = "</script><script>alert(1)</script>";
  const text = (await shell(folder, `${reknit} print "${columns}"`)).replaceAll("$fade", () => `$"${name}"`);
  const padding = Array.from({ length: 2000 }, (_, index) => `func $f${index}() {\n  return\n}\n`);
  writeFileSync(join(folder, "app.rir"), text + padding.join(""));
  await shell(folder, `${reknit} opt app.rir -o out.wasm --plugin "$REKNIT/examples/trace-calls" --report report.html`);

  const { page, problems } = await newPage();
  await page.goto(pathToFileURL(join(folder, "report.html")).href);
  await page.getByRole("link", { name: "Functions" }).click();
  await page.getByPlaceholder("Find a function").waitFor();
  expect(await page.locator(".function").count()).toBe(200);
  await page.getByPlaceholder("Find a function").fill("f1999");
  expect(await page.locator(".function a").allTextContents()).toEqual(["f1999"]);
  await page.getByRole("link", { name: "Overview" }).click();
  await page.getByPlaceholder("Filter by").fill("loop-interchange alert");
  await page.locator(".changes a").first().click();
  await page.locator(".panes").waitFor();
  expect(await page.locator(".title").textContent()).toBe(name);
  expect(await page.locator("h3").allTextContents()).toEqual(["input", "after loop-interchange"]);
  expect(await page.locator(".caption").allTextContents()).toContain("fallback");
  await page.locator(".node").first().click();
  expect(await page.locator(".picked").count()).toBe(1);
  await page.getByRole("button", { name: "after trace-calls" }).click();
  expect(await page.locator("pre").last().textContent()).toContain("call $trace");
  expect(problems).toEqual([]);
});
