import { describe, expect, test } from "vitest";
import { binary, leb, name, refusal, section, sized, withBody } from "./support.ts";

const types = (...bytes) => binary(section(1, [1, ...bytes]));
const imports = (item, ...bytes) => binary(section(2, [1, ...name("env"), ...name(item), ...bytes]));
const code = (...bytes) => withBody([0, ...bytes, 0x0b]);
const prefixed = (prefix, number) => code(prefix, ...leb(number));
const withArray = (...bytes) =>
  binary(section(1, [2, 0x60, 0, 0, 0x5e, 0x78, 1]), section(3, [1, 0]), section(10, [1, ...sized([0, ...bytes])]));

const uses = {
  "compact import section": [imports("", 0x7f, 0), imports("", 0x7e, 3, 0x7f, 0, 0)],
  "stack switching": [
    types(0x5d, 0),
    types(0x60, 1, 0x68, 0),
    types(0x60, 1, 0x64, 0x75, 0),
    binary(section(1, [1, 0x60, 0, 1, 0x7f]), section(13, [1, 0, 0])),
    code(0x02, 0x68),
    code(0xe2, 0),
  ],
  "custom descriptors": [
    types(0x4e, 2, 0x4d, 1, 0x5f, 0),
    types(0x50, 0, 0x4c, 0, 0x5f, 0),
    code(0xd0, 0x62, 0),
    imports("f", 0x20, 0),
    prefixed(0xfb, 0x22),
  ],
  "half precision (FP16)": [prefixed(0xfd, 0x120), prefixed(0xfd, 0x14f)],
  "half precision (FP16) or the rounding variants": [prefixed(0xfc, 0x30)],
  "rounding variants": [prefixed(0xfc, 0x21), prefixed(0xfc, 0x7b)],
  "acquire-release atomics": [prefixed(0xfe, 4), code(0xfe, 3, 1), code(0xfe, 0x10, 0x12, 1, 0)],
  "multibyte array access": [withArray(0x28, 0x22, 1, 0), withArray(0xfd, 0x0b, 0x24, 1, 0)],
  "shared-everything threads": [
    types(0x65, 0x5f, 0),
    types(0x60, 1, 0x65, 0x6e, 0),
    imports("g", 3, 0x7f, 3),
    binary(section(4, [1, 0x70, 3, 1, 1])),
    prefixed(0xfe, 0x4f),
  ],
  "reference-typed strings": [binary(section(14, [0, 0])), types(0x60, 1, 0x67, 0), prefixed(0xfb, 0x82)],
  "memory control": [prefixed(0xfc, 18)],
};

describe("a proposal that is not read is named", () => {
  test.each(Object.entries(uses))("%s", (proposal, modules) => {
    for (const bytes of modules) {
      const { message } = refusal(bytes);
      expect(message).toContain(`uses the ${proposal} proposal, which Reknit does not read`);
      expect(message).toMatch(/at byte offset \d+/);
    }
  });
});

test("codes beside those of a proposal are still malformed", () => {
  for (const bytes of [
    imports("named", 0x7f),
    types(0x5c, 0),
    types(0x5f, 1, 0x7f, 2),
    binary(section(4, [1, 0x70, 0x08, 1])),
    binary(section(5, [1, 0x10, 1])),
    code(0xe7),
    code(0xfe, 3, 2),
    prefixed(0xfc, 23),
    prefixed(0xfd, 0x150),
    prefixed(0xfc, 0x1120),
  ]) {
    expect(refusal(bytes).message).toMatch(/^(malformed|unknown opcode) /);
  }
  expect(refusal(code(0x28, 0x22, 0)).message).not.toContain("proposal");
});
