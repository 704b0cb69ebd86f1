import { compareBehaviour, loadEngine } from "@reknit/engines";
import { describe, expect, test } from "vitest";
import { codeSize } from "../dist/bench/figures.js";
import { families, generate } from "../dist/bench/suites/goto/families.js";
import { compileWithReknit } from "../dist/bench/suites/goto/reknit.js";
import { compileWithRelooper } from "../dist/bench/suites/goto/relooper.js";

const wasmtime = await loadEngine("wasmtime", { cheapCompile: true });
const runs = [1, 2, 77, 5000].map((fuel) => ({ name: "run", args: [fuel] }));

describe.each(families)("$name", (family) => {
  test.each([8, 64])("of %i blocks runs as the Relooper's optimized output does, and is no larger", (size) => {
    const program = generate(family, size, size);
    const [ours, theirs] = [compileWithReknit(program), compileWithRelooper(program).optimized];
    expect(compareBehaviour(wasmtime, ours, theirs, runs)).toMatchObject({ kind: "same" });
    expect(codeSize(ours)).toBeLessThanOrEqual(codeSize(theirs));
  });
});
