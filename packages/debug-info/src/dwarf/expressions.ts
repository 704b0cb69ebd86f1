// Finds what a location expression depends on, without evaluating it.
import { Reader } from "../bytes.js";

/** An operand that names an entry: by its offset in the unit, as LEB128 or not, or by its offset in .debug_info. */
export interface EntryOperand {
  /** From the start of the expression. */
  readonly position: number;
  readonly size: number;
  readonly kind: "leb" | "unit" | "section";
  readonly offset: number;
}

export interface Dependencies {
  /** On locals, the operand stack or the frame base, none of which survive lowering. */
  readonly usesFrame: boolean;
  readonly usesGlobals: boolean;
  readonly operands: readonly EntryOperand[];
}

/**
 * Operands by opcode, a letter each: a digit is that many bytes, `a` an address, `l` LEB128, `b` a block after its length
 * and `c` one after a byte with its length. `T`, `H`, `W` and `S` name entries. A leading `!` reads the frame.
 */
const shapes: readonly (readonly [first: number, last: number, operands: string])[] = [
  [0x03, 0x03, "a"],
  [0x06, 0x06, ""],
  [0x08, 0x09, "1"],
  [0x0a, 0x0b, "2"],
  [0x0c, 0x0d, "4"],
  [0x0e, 0x0f, "8"],
  [0x10, 0x11, "l"],
  [0x12, 0x14, ""],
  [0x15, 0x15, "1"],
  [0x16, 0x22, ""],
  [0x23, 0x23, "l"],
  [0x24, 0x27, ""],
  [0x28, 0x28, "2"],
  [0x29, 0x2e, ""],
  [0x2f, 0x2f, "2"],
  [0x30, 0x4f, ""],
  [0x50, 0x6f, "!"],
  [0x70, 0x91, "!l"],
  [0x92, 0x92, "!ll"],
  [0x93, 0x93, "l"],
  [0x94, 0x95, "1"],
  [0x96, 0x97, ""],
  [0x98, 0x98, "!H"],
  [0x99, 0x99, "!W"],
  [0x9a, 0x9a, "!S"],
  [0x9b, 0x9b, ""],
  [0x9c, 0x9c, "!"],
  [0x9d, 0x9d, "ll"],
  [0x9e, 0x9e, "b"],
  [0x9f, 0x9f, ""],
  [0xa0, 0xa0, "!Sl"],
  [0xa1, 0xa2, "l"],
  // An entry value's length is followed by an expression, which is scanned like the rest.
  [0xa3, 0xa3, "!l"],
  [0xa4, 0xa4, "Tc"],
  [0xa5, 0xa5, "!lT"],
  [0xa6, 0xa7, "1T"],
  [0xa8, 0xa9, "T"],
  [0xe0, 0xe0, ""],
  [0xf3, 0xf3, "!l"],
];
const shapeOf: string[] = [];
for (const [first, last, operands] of shapes) for (let code = first; code <= last; code++) shapeOf[code] = operands;

const WASM_LOCATION = 0xed;
const [GLOBAL, FIXED_GLOBAL] = [1, 3];

/** Undefined if it has an operation that is not known, whose operands could mean anything. */
export function scanExpression(
  { section, bytes, position: start, end }: Reader,
  addressSize: number,
): Dependencies | undefined {
  const reader = new Reader(section, bytes, start, end);
  const operands: EntryOperand[] = [];
  let [usesFrame, usesGlobals] = [false, false];
  while (!reader.atEnd) {
    const code = reader.byte();
    let shape: string | undefined = shapeOf[code];
    if (code === WASM_LOCATION) {
      const kind = reader.byte();
      usesGlobals ||= kind === GLOBAL || kind === FIXED_GLOBAL;
      shape = kind === FIXED_GLOBAL ? "4" : kind === GLOBAL ? "l" : "!l";
    }
    if (shape === undefined) return undefined;
    for (const letter of shape) {
      const position = reader.position - start;
      if (letter === "!") usesFrame = true;
      else if (letter === "l") reader.unsigned();
      else if (letter === "b") reader.skip(reader.unsigned());
      else if (letter === "c") reader.skip(reader.byte());
      else if (letter === "a") reader.skip(addressSize);
      else if (letter <= "9") reader.skip(Number(letter));
      else {
        const offset = letter === "T" ? reader.unsigned() : reader.fixed(letter === "H" ? 2 : 4);
        const kind = letter === "T" ? "leb" : letter === "S" ? "section" : "unit";
        // A type of 0 is the generic one.
        if (offset !== 0) operands.push({ position, size: reader.position - start - position, kind, offset });
      }
    }
  }
  return { usesFrame, usesGlobals, operands };
}
