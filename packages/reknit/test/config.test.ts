import { expect, test } from "vitest";
import { project } from "./command-line.ts";

const files = {
  "in.wat": "(module (memory 1))",
  "spy.mjs": `import { definePass } from "@reknit/ir-core";
    export default definePass({
      name: "spy",
      apiVersion: 1,
      description: "Prints what it may assume.",
      runModule: ({ assumptions }) => console.error(Object.keys(assumptions).filter((key) => assumptions[key]).join()),
    });`,
};
const config = { "reknit.config.mjs": "export default { fastMath: true, lastPageUnused: true };" };

test.each([
  [{}, [], "", []],
  [{}, ["--last-page-unused"], "lastPageUnused", ["assumptions --last-page-unused"]],
  [
    config,
    ["--traps-never-happen"],
    "trapsNeverHappen,fastMath,lastPageUnused",
    [
      "config reknit.config.mjs",
      "assumptions --traps-never-happen, --fast-math (the config's fastMath), --last-page-unused (the config's lastPageUnused)",
    ],
  ],
  [
    config,
    ["--last-page-used"],
    "fastMath",
    ["config reknit.config.mjs", "assumptions --fast-math (the config's fastMath)"],
  ],
  [config, ["--no-config"], "", []],
])("the summary names the config and just what passes may assume (%#)", (more, flags, assumed, rows) => {
  const { reknit } = project({ ...files, ...more });
  const { stdout, stderr } = reknit("opt", "in.wat", "-o", "out.wasm", "--plugin", "spy.mjs", ...flags);
  expect(stderr).toBe(`${assumed}\n`);
  expect(stdout.replace(/ +/g, " ").match(/^(config|assumptions) .*/gm) ?? []).toEqual(rows);
});

test("the two flags about the last page exclude each other", () => {
  const { reknit } = project(files);
  expect(reknit("opt", "in.wat", "-o", "out.wasm", "--last-page-used", "--last-page-unused").status).toBe(2);
});

test("passes --no-config does not run the folder's config", () => {
  const { reknit } = project({ "reknit.config.mjs": 'throw new Error("ran");' });
  expect(reknit("passes")).toMatchObject({ status: 2, stderr: expect.stringContaining("ran") });
  expect(reknit("passes", "--no-config")).toMatchObject({ status: 0, stdout: expect.stringContaining("chr") });
});
