import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fuzzPass } from "@reknit/fuzz";
import { expect, onTestFinished, test } from "vitest";
import { hunt } from "../dist/mutants/hunt.js";
import { allMutants, patched } from "../dist/mutants/mutant.js";

const mutants = await allMutants();

test.each(mutants)("the mutant $title still applies", (mutant) => {
  expect(patched(mutant)).not.toBe(readFileSync(mutant.path, "utf8"));
});

test("a patch that no longer fits is an error", () => {
  expect(() => patched({ ...mutants[0], find: "no such code" })).toThrow(/matches 0 places/);
  expect(() => patched({ ...mutants[0], find: "(" })).toThrow(/must match one/);
});

test("a planted bug is found, shrunk, and gone without the mutant", () => {
  const out = mkdtempSync(join(tmpdir(), "reknit-"));
  onTestFinished(() => rmSync(out, { recursive: true }));
  const mutant = mutants.find(({ name }) => name === "a load is stacked past a store");
  const result = hunt(mutant, out, ["--seed", "1", "--cases", "2000", "--threads", "1", "--generators", "operators"]);
  expect(result).toMatchObject({ kind: "found", finding: { kind: "mismatch", culprit: "target-wasm" } });
  expect(result.finding.instructions).toBeLessThan(12);
});

const probes = new URL("../dist/mutants/probes/", import.meta.url);

test.each(readdirSync(probes).filter((name) => name.endsWith(".js")))("the probe %s is correct", async (name) => {
  // Few programs suit the first two, so steering needs some cases to find them. Schedules take long.
  const [cases, least] = { "divide.js": [300, 75], "unroll.js": [300, 75], "schedule.js": [40, 4] }[name] ?? [80, 9];
  const summary = await fuzzPass((await import(new URL(name, probes).href)).default, { cases, checks: [] });
  expect(Object.values(summary.fired)[0]).toBeGreaterThanOrEqual(least);
});
