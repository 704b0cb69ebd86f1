// Files as version 1 wrote them. They are never regenerated: every later release must still read them.
import { readFileSync } from "node:fs";
import { formatSummary, mergeSummaries, parseCaseFile, parseSummary } from "@reknit/fuzz";
import { expect, test } from "vitest";

const stored = (name) => readFileSync(new URL(`./formats/${name}`, import.meta.url), "utf8");

test("a case file of version 1 is read", () => {
  expect(parseCaseFile(stored("case-1.rir"))).toEqual({
    reached: ["endings returned"],
    case: {
      rir: stored("case-1.rir"),
      pipeline: [{ name: "chr", options: {} }],
      goal: "size",
      assume: { lastPageUnused: false },
      checks: ["wasmtime", "relift"],
      fuel: 500,
      fill: "small",
      calls: [{ name: "run", args: [8, -5n, -0], writes: [{ address: 8, words: [7] }] }],
    },
  });
});

test("a summary of version 1 is read, merged and printed", () => {
  const summary = parseSummary(stored("summary-1.json"));
  const merged = mergeSummaries([summary, summary]);
  expect(merged).toMatchObject({
    cases: 150,
    failures: 2,
    fired: { chr: 38, bad: 0 },
    engines: { wasmtime: 148 },
    guards: { chr: { fast: 32, fallback: 30 } },
    findings: [{ culprit: "bad", count: 2 }],
  });
  expect(formatSummary(merged)).toContain("150 cases, 2 failed");
});

test.each([
  ['{"version": 2}', "version 2; upgrade Reknit"],
  ['{"version": 1}', 'it has no "seeds"'],
  [stored("summary-1.json").replace('"file"', '"files"'), 'finding 1 of this summary has no "file"'],
  ["null", "not a campaign's summary"],
  ["{", "not JSON"],
])("a damaged summary is refused (%#)", (text, message) => {
  expect(() => parseSummary(text)).toThrow(message);
});
