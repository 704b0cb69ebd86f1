// Counters are globals, because those need no import, no second memory and no byte of the module's own. One exported
// function reads any count.
import {
  type ConstantExpression,
  type FunctionHandle,
  type GlobalHandle,
  InputError,
  type Module,
  operators,
} from "@reknit/ir-core";
import { addHelper, type Bodies, type Code } from "./code.js";

/** What engines allow a module. */
const MAX_GLOBALS = 1_000_000;
/** Each reading function serves 2^CHUNK_BITS counts, so that none is slow to compile. */
const CHUNK_BITS = 8;
const ZERO: ConstantExpression = [{ op: operators["i64.const"], imm: { kind: "i64", value: 0n } }];

/** What one counter says, or what is left of it after another. */
export interface Count {
  readonly counter: GlobalHandle;
  readonly less?: GlobalHandle;
}

export function addCounter(module: Module): GlobalHandle {
  if (module.globals.length >= MAX_GLOBALS) {
    throw new InputError(`the module has too many branches to count: an engine allows only ${MAX_GLOBALS} globals`);
  }
  return module.addGlobal({ type: "i64", mutable: true, init: ZERO });
}

/** Adds a function from a count's position to its value, as an f64 since every host can take that. */
export function addReader(module: Module, bodies: Bodies, counts: readonly Count[]): FunctionHandle {
  const addSwitch = <Item>(
    items: readonly Item[],
    index: (code: Code) => void,
    read: (code: Code, item: Item) => void,
  ) =>
    addHelper(module, bodies, { params: ["i32"], results: ["f64"] }, (code) => {
      const cases = [...items.keys(), items.length];
      const writeArm = (arm: number): void => {
        if (arm === items.length) return;
        read(code, items[arm]);
        code.op("return");
      };
      code.switch(() => index(code.argument()), cases, cases.length, writeArm);
      code.op("i32.const", 0).op("f64.convert_i32_u");
    });
  const chunkOf = (code: Code): Code => code.op("i32.const", CHUNK_BITS).op("i32.shr_u");
  const placeInChunk = (code: Code): Code =>
    code
      .op("i32.const", 32 - CHUNK_BITS)
      .op("i32.shl")
      .op("i32.const", 32 - CHUNK_BITS)
      .op("i32.shr_u");
  const chunks: FunctionHandle[] = [];
  for (let first = 0; first < counts.length; first += 1 << CHUNK_BITS) {
    chunks.push(addSwitch(counts.slice(first, first + (1 << CHUNK_BITS)), placeInChunk, readCount));
  }
  return addSwitch(chunks, chunkOf, (code, { index }) => code.argument().op("call", index));
}

function readCount(code: Code, { counter, less }: Count): void {
  code.get(counter);
  if (less !== undefined) code.get(less).op("i64.sub");
  code.op("f64.convert_i64_u");
}
