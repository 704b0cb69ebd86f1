// Proposals that Reknit does not read, by the codes that they give a meaning, so that a module which uses one is not
// called malformed. It has every proposal from phase 2 on that changes the binary format, and the earlier ones that
// compilers already emit.

/** A place in the binary format where a code stands. The names appear in messages. */
export type Field =
  | "section id"
  | "type definition"
  | "value type"
  | "heap type"
  | "import kind"
  | "compact import kind"
  | "table limits flags"
  | "global mutability"
  | "tag result count"
  | "opcode"
  | "array access flags"
  | "atomic access flags"
  | "memory ordering";

/** One code, or the first and last of a range. A prefixed opcode is written as in the IR's table. */
type Codes = number | readonly [first: number, last: number];

interface Proposal {
  readonly name: string;
  readonly codes: { readonly [field in Field]?: readonly Codes[] };
  /** Its instructions in the text format, where assemblers do not know them yet. */
  readonly mnemonics?: RegExp;
}

const proposals: readonly Proposal[] = [
  { name: "compact import section", codes: { "compact import kind": [0x7e, 0x7f] } },
  {
    name: "stack switching",
    codes: {
      "type definition": [0x5d],
      "value type": [0x68, 0x75],
      "heap type": [0x68, 0x75],
      "tag result count": [[1, Number.POSITIVE_INFINITY]],
      opcode: [[0xe0, 0xe6]],
    },
  },
  {
    name: "custom descriptors",
    codes: {
      "type definition": [0x4c, 0x4d],
      "heap type": [0x62],
      "import kind": [0x20],
      opcode: [[0xfb020, 0xfb026]],
    },
  },
  {
    name: "half precision (FP16)",
    codes: { opcode: [0xfc030, 0xfc031, [0xfd120, 0xfd122], [0xfd130, 0xfd14f]] },
    mnemonics: /^f16x8\.|^\w+\.\w+_f16(x8(_[su])?)?$/,
  },
  {
    name: "rounding variants",
    codes: {
      opcode: [
        [0xfc01c, 0xfc03b],
        [0xfc040, 0xfc05b],
        [0xfc060, 0xfc07b],
      ],
    },
    mnemonics: /^f(32|64)\.\w+_(ceil|floor|trunc|sign)$|^i(32|64)\.(ceil|floor|trinary_sign)_f/,
  },
  {
    name: "acquire-release atomics",
    codes: {
      opcode: [0xfe004],
      "atomic access flags": [
        [0x10, 0x13],
        [0x50, 0x53],
      ],
      "memory ordering": [1],
    },
  },
  { name: "multibyte array access", codes: { "array access flags": [[0x20, 0x24]] } },
  {
    name: "shared-everything threads",
    codes: {
      "type definition": [0x65],
      "value type": [0x65],
      "heap type": [0x65],
      "table limits flags": [2, 3, 6, 7],
      "global mutability": [2, 3],
      opcode: [[0xfe04f, 0xfe072]],
    },
  },
  {
    name: "reference-typed strings",
    codes: { "section id": [14], "value type": [0x67], "heap type": [0x67], opcode: [[0xfb080, 0xfb0b7]] },
    mnemonics: /^string(view_\w+)?\.|^stringref$/,
  },
  { name: "memory control", codes: { opcode: [0xfc012] } },
];

/** If a proposal gives `code` a meaning in `field`, the reason to refuse it. `sign` is how the message shows it. */
export function proposalOfCode(field: Field, code: number, sign: string): string | undefined {
  const covers = (codes: Codes): boolean =>
    typeof codes === "number" ? code === codes : code >= codes[0] && code <= codes[1];
  return refusal(sign, ({ codes }) => codes[field]?.some(covers));
}

/** For a keyword of the text format that an assembler did not know: the reason to refuse it, if it is a proposal's. */
export function proposalOfKeyword(keyword: string): string | undefined {
  return refusal(keyword, ({ mnemonics }) => mnemonics?.test(keyword));
}

function refusal(sign: string, matches: (proposal: Proposal) => boolean | undefined): string | undefined {
  // Early proposals can claim the same code.
  const names = proposals.filter(matches).map(({ name }) => name);
  if (names.length === 0) return undefined;
  return `this module uses the ${names.join(" or the ")} proposal, which Reknit does not read: ${sign}`;
}
