import { mergeProfiles, optimize, parseProfile } from "@reknit/driver";
import { InputError } from "@reknit/ir-core";
import chr from "@reknit/pass-chr";
import { expect, test } from "vitest";
import { instantiate, scan, stored } from "./profiles/support.js";

const mutants = Number(process.env.REKNIT_MUTANTS ?? 4000);
const indented = JSON.stringify(JSON.parse(stored), null, "\t");

test.each([
  ["a byte-order mark", `\uFEFF${stored}`],
  ["CRLF", stored.replaceAll("\n", "\r\n")],
  ["tabs", indented],
  ["no final newline", stored.trimEnd()],
  ["blank lines", `\n\n${stored}\n\n`],
])("a profile with %s reads the same", (_, text) => {
  expect(parseProfile(text)).toEqual(JSON.parse(stored));
});

test.each([
  ["", "not a Reknit profile in UTF-8: it is cut short at line 1, column 1"],
  [stored.slice(0, stored.indexOf("weigh")), "damaged: it is cut short at line 3, column 20"],
  [stored.replace('"calls":1000', '"calls":1,000'), /stops being JSON at line 3, column \d+/],
  [stored.replace("\n]", ",\n]"), "stops being JSON at line 5, column 1"],
  [stored.slice(0, stored.indexOf("\n]")), "damaged: it is cut short at line 4"],
  [stored + stored, "stops being JSON at line 6, column 1"],
  [stored.replace('"calls":1000', '"calls":-1'), "functions[1].calls"],
  [stored.replace("999,1]", "999,1e300]"), "functions[0].branches[1]"],
  [stored.replace("[44,999,1]", "[11,999,1]"), "functions[0].branches[1] is"],
  [stored.replace("[44,999,1]", "[50,999,1]"), "functions[0].branches[1] is"],
  [stored.replace("[7,1,1000]", "[7,1]"), "functions[0].loops[0] is"],
  [stored.replace('"calls":1000,', ""), "functions[1].calls is missing"],
  [`// mine\n${stored}`, "stops being JSON at line 1, column 1"],
  ["[".repeat(1e6), "nested too deeply"],
  ["{}", "not a Reknit profile"],
])("damaged profile %# is refused with its place", (text, message) => {
  expect(() => parseProfile(text)).toThrow(message);
});

const telling = [...'{}[]:,"\\-.e0 \n\0', "null", "1e999", "9007199254740991", "4294967296", "[]", "{}", '""', ",7"];

function mutate(text: string, below: (bound: number) => number) {
  const parts = below(2) ? [...text] : text.split(/(\d+|"\w*")/);
  const at = below(parts.length);
  const kind = below(8);
  if (kind === 0) parts.length = at;
  else if (kind === 1) parts.splice(at, 1 + below(4));
  else if (kind === 2) parts.splice(at, 0, ...parts.slice(below(parts.length)).slice(0, below(30)));
  else parts.splice(at, below(3) ? 1 : 0, kind < 6 ? telling[below(telling.length)] : String(below(2000)));
  return parts.join("");
}

test("a mutated profile is refused with a place, or leaves the module's behaviour alone", () => {
  let state = 1;
  const below = (bound: number) => {
    state = (state * 48271) % 0x7fffffff;
    return state % bound;
  };
  const result = instantiate(scan).scan(600);
  let accepted = 0;
  for (let count = 0; count < mutants; count++) {
    const text = mutate(count % 4 ? stored : indented, below);
    let profile: ReturnType<typeof parseProfile>;
    try {
      profile = parseProfile(text);
    } catch (error) {
      expect(error, text).toBeInstanceOf(InputError);
      expect(error.message, text).toMatch(/line \d+, column \d+$|damaged: \S+ is missing|format field|has version/);
      continue;
    }
    if (accepted++ % 8 !== 0) continue;
    const passes = [chr({ force: true, mergeThreshold: 1 })];
    const { bytes } = optimize(scan, { passes, profile: mergeProfiles([profile, profile]), branchHints: true });
    expect(instantiate(bytes).scan(600), text).toBe(result);
  }
  expect(accepted).toBeGreaterThan(mutants / 20);
  expect(accepted).toBeLessThan(mutants / 2);
}, 0);
