// The README's four commands, on published packages with their own glue.
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readModule } from "@reknit/source-wasm";
import { describe, expect, test } from "vitest";
import { repositoryRoot } from "../dist/packages.js";
import { emptyFolder, shell } from "./outside.ts";

const packages = [
  {
    file: "sql.js/dist/sql-wasm.wasm",
    work: `require("sql.js")().then(({ Database }) => console.log(new Database().exec(
      "WITH c(n) AS (VALUES (1) UNION ALL SELECT n + 1 FROM c WHERE n < 5000) SELECT sum(n), typeof(1) FROM c"
    )[0].values[0].join()));`,
    prints: "12502500,integer",
  },
  {
    file: "brotli-wasm/pkg.node/brotli_wasm_bg.wasm",
    work: `const { compress, decompress } = require("brotli-wasm");
      const packed = compress(Buffer.from("to and fro ".repeat(999)), { quality: 5 });
      console.log(decompress(packed).length, Buffer.from(packed).toString("hex"));`,
    prints: "10989 ",
  },
  {
    // It runs in a child process, which outlives the script.
    file: "esbuild-wasm/esbuild.wasm",
    work: `require("esbuild-wasm").transform("let x: number = 1 + 2", { loader: "ts", minify: true })
      .then(({ code }) => console.log(code));`,
    prints: "let x=3;",
  },
];

describe.each(packages)("$file", ({ file, work, prints }) => {
  const folder = emptyFolder();
  const app = `node_modules/${file}`;
  const reknit = (line) => shell(folder, `node "$REKNIT"/packages/reknit/bin/reknit.js ${line}`);
  const command = "--command 'node work.js'";
  symlinkSync(join(repositoryRoot, "tools/node_modules"), join(folder, "node_modules"));
  writeFileSync(join(folder, "work.js"), work);

  test("is profiled, optimized, verified and timed", async () => {
    expect(await reknit(`profile ${app} ${command} -o app.profile`)).toContain(prints);
    const ran = JSON.parse(readFileSync(join(folder, "app.profile"), "utf8")).functions.filter(({ calls }) => calls);
    expect(ran.length).toBeGreaterThan(40);
    // Optimizing all of a module would take minutes, and has tests of its own.
    const only = ran
      .sort((a, b) => b.calls - a.calls)
      .slice(0, 30)
      .map(({ index }) => `${index}`);
    writeFileSync(join(folder, "reknit.config.mjs"), `export default ${JSON.stringify({ only })};`);
    expect(await reknit(`opt ${app} -o fast.wasm --profile app.profile`)).toMatch(/ fired \d/);
    expect(await reknit(`verify ${app} fast.wasm ${command}`)).toContain("The modules behave the same.");
    expect(await reknit(`bench ${app} fast.wasm ${command} --rounds 1`)).toMatch(/^time .* speed \d[\s\S]*^brotli/m);
  });

  test("fails to verify with one byte of its data altered", async () => {
    const bytes = readFileSync(join(folder, app));
    // The segments are views of the file.
    const { bytes: segment } = readModule(bytes).data.at(-1);
    segment[segment.length >> 1] ^= 1;
    writeFileSync(join(folder, "altered.wasm"), bytes);
    await expect(reknit(`verify ${app} altered.wasm ${command}`)).rejects.toThrow("error: the modules differ");
  });

  if (file.startsWith("sql.js")) {
    test("is noise against itself", async () => {
      // With 11 rounds, chance gives another verdict once in a thousand times. With 12, it does so more often.
      const output = await reknit(`bench ${app} ${app} ${command} --rounds 11`);
      expect(output).toContain("The difference in time is noise");
    });
  }
});
