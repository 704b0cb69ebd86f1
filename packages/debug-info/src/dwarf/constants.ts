// The codes that rewriting must know, named as in the DWARF 5 standard.

export const Tag = {
  formalParameter: 0x05,
  lexicalBlock: 0x0b,
  inlinedSubroutine: 0x1d,
  subprogram: 0x2e,
  variable: 0x34,
  callSite: 0x48,
  gnuCallSite: 0x4109,
} as const;

export const At = {
  sibling: 0x01,
  location: 0x02,
  name: 0x03,
  stmtList: 0x10,
  lowPc: 0x11,
  highPc: 0x12,
  compDir: 0x1b,
  inline: 0x20,
  startScope: 0x2c,
  abstractOrigin: 0x31,
  frameBase: 0x40,
  macroInfo: 0x43,
  entryPc: 0x52,
  ranges: 0x55,
  callColumn: 0x57,
  objectPointer: 0x64,
  callFile: 0x58,
  callLine: 0x59,
  strOffsetsBase: 0x72,
  addrBase: 0x73,
  rnglistsBase: 0x74,
  dwoName: 0x76,
  macros: 0x79,
  callAllCalls: 0x7a,
  loclistsBase: 0x8c,
  gnuAllCallSites: 0x2117,
  gnuMacros: 0x2119,
  gnuDwoName: 0x2130,
  gnuPubnames: 0x2134,
} as const;

export const Form = {
  addr: 0x01,
  data4: 0x06,
  string: 0x08,
  strp: 0x0e,
  udata: 0x0f,
  refAddr: 0x10,
  ref4: 0x13,
  indirect: 0x16,
  secOffset: 0x17,
  exprloc: 0x18,
  data16: 0x1e,
  lineStrp: 0x1f,
  implicitConst: 0x21,
  loclistx: 0x22,
  rnglistx: 0x23,
} as const;

export type FormClass = "address" | "address-index" | "reference" | "string-index" | "list" | "expression" | "other";

/** A number of bytes, or how the size is found. A block has its length before it, in that many bytes or as LEB128. */
export type Encoding = number | "address" | "leb" | "string" | { readonly block: number | "leb" };

const rows: readonly (readonly [code: number, encoding: Encoding, kind?: FormClass])[] = [
  [Form.addr, "address", "address"],
  [0x03, { block: 2 }],
  [0x04, { block: 4 }],
  [0x05, 2],
  [Form.data4, 4],
  [0x07, 8],
  [Form.string, "string"],
  [0x09, { block: "leb" }],
  [0x0a, { block: 1 }],
  [0x0b, 1],
  [0x0c, 1],
  [0x0d, "leb"],
  [Form.strp, 4],
  [Form.udata, "leb"],
  [Form.refAddr, 4, "reference"],
  [0x11, 1, "reference"],
  [0x12, 2, "reference"],
  [Form.ref4, 4, "reference"],
  [0x14, 8, "reference"],
  [0x15, "leb", "reference"],
  [Form.secOffset, 4, "list"],
  [Form.exprloc, { block: "leb" }, "expression"],
  [0x19, 0],
  [0x1a, "leb", "string-index"],
  [0x1b, "leb", "address-index"],
  [Form.data16, 16],
  [Form.lineStrp, 4],
  [0x20, 8],
  [Form.implicitConst, 0],
  [Form.loclistx, "leb", "list"],
  [Form.rnglistx, "leb", "list"],
  ...[1, 2, 3, 4].map((size) => [0x24 + size, size, "string-index"] as const),
  ...[1, 2, 3, 4].map((size) => [0x28 + size, size, "address-index"] as const),
];

/** By code. */
export const forms: { readonly encoding: Encoding; readonly kind: FormClass }[] = [];
for (const [code, encoding, kind = "other"] of rows) forms[code] = { encoding, kind };

/** The attributes whose section offset is that of a location list. */
export const locationAttributes: ReadonlySet<number> = new Set([
  ...[At.location, At.frameBase],
  ...[0x19, 0x2a, 0x38, 0x46, 0x48, 0x4a, 0x4d],
]);
