import { expect, test } from "vitest";
import { geometricMean } from "../dist/bench/figures.js";
import { measurePrograms } from "../dist/bench/suites/goto-compiler.js";

test.each(["exnref", "legacy"])("with %s, -Os leaves the example no larger than binaryen.js does", async (encoding) => {
  const rows = await measurePrograms(encoding);
  expect(rows.length).toBeGreaterThan(2);
  expect(geometricMean(rows.map(({ reknit, peer }) => reknit / peer))).toBeLessThanOrEqual(1);
});
