import { expect, test } from "vitest";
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
