import { expect, test } from "vitest";
import { circleFaults } from "../src/layers/circles.ts";
import { importFaults } from "../src/layers/rules.ts";

const declared = ["@reknit/ir-core", "@reknit/driver", "@reknit/pass-chr"];
const check = (text) => importFaults("@reknit/pass-loop-reroll", declared, [{ path: "plan/cost.ts", text }]);

test.each([
  ['import { optimize } from "@reknit/driver";', "not below it"],
  ['import type {\n  Options,\n} from "@reknit/pass-chr";', "not below it"],
  ['export { x } from "@reknit/ir-core/dist/graph/links.js";', "not a public entry"],
  ['const fs = await import("node:fs");', "must run in a browser"],
  ['import "../../../ir-core/src/index.js";', "outside its sources"],
  ['import { loops } from "@reknit/analysis";', "does not declare"],
])("%j is refused", (text, reason) => {
  expect(check(text)).toEqual([expect.stringContaining(reason)]);
});

test("imports that point down, or stay inside, pass", () => {
  expect(check('import { definePass } from "@reknit/ir-core";\nimport { a } from "../a.js";')).toEqual([]);
});

test("only the transform package may take the types of a repeat's plan, and only as types", () => {
  const text = 'import type { Expression, LoopPlan } from "../../../analysis/dist/repeats/template.js";';
  const inTransform = (text) => importFaults("@reknit/transform", [], [{ path: "roll/plan.ts", text }]);
  expect(inTransform(text)).toEqual([]);
  expect(inTransform(text.replace("import type", "import"))).toHaveLength(1);
  expect(check(text)).toHaveLength(1);
});

const circlesClosedBy = (text) =>
  circleFaults("reknit", [
    { path: "a.ts", text: 'import { b } from "./deep/b.js";\nimport { c } from "./deep/c.js";' },
    { path: "deep/b.ts", text: 'import { c } from "./c.js";' },
    { path: "deep/c.ts", text },
  ]);

test.each([
  'import { a } from "../a.js";',
  'import {\n  type A,\n  a,\n} from "../a.js";',
  'import { type A } from "../a.js";',
  'import "../a.js";',
  'export * from "../a.js";',
])("%j closes a circle", (text) => {
  expect(circlesClosedBy(text)).toEqual(["reknit/src has a circle of imports: a.ts -> deep/b.ts -> deep/c.ts -> a.ts"]);
});

test.each([
  'import type { A } from "../a.js";',
  'export type { A } from "../a.js";',
  'const load = () => import("../a.js");',
  'const source = `\nimport { a } from "../a.js";`;',
])("%j closes no circle", (text) => {
  expect(circlesClosedBy(text)).toEqual([]);
});
