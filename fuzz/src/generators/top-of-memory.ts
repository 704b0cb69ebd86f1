// Other generators' programs in a memory of 2 or 4 GiB, with their arrays in its last page. There an address that is
// just past the end wraps to 0, or turns negative, and the memory's size in bytes does not fit in 32 bits.
import { buildFunction, type MemoryHandle, type Module } from "@reknit/ir-core";
import type { Call, MemoryWrite, Program } from "../case/case.js";
import { PAGE } from "../case/memory.js";
import type { Random } from "../random.js";
import { bodiesOf, instructionsOf } from "../walk.js";
import type { Generator } from "./generator.js";

/** In a first call, which is typical, counts are below this and pointers are not. */
const LEAST_POINTER = 256;

export function atTopOfMemory(bases: readonly Generator[]): Generator {
  return {
    name: "top-of-memory",
    weight: 3,
    aims: Object.assign({}, ...bases.map(({ aims }) => aims)),
    generate(random) {
      const { aims, generate } = random.pick(bases);
      const program = { ...generate(random.part("base")), aims };
      return canMove(program.module) ? move(random, program) : program;
    },
  };
}

/** With a wrong length, a bulk operation that used to trap would now write gigabytes. */
function canMove(module: Module): boolean {
  const isBulk = ({ name }: { readonly name: string }): boolean => /^memory\.(fill|copy)$/.test(name);
  return (
    module.memories.length === 1 &&
    module.memories[0].pageSize === BigInt(PAGE) &&
    !bodiesOf(module).some((fn) => instructionsOf(fn).some(({ op }) => isBulk(op)))
  );
}

function move(random: Random, program: Program): Program {
  const { module, calls } = program;
  const pages = random.pick([0x10000, 0x10000, 0x10000, 0xffff, 0x8000, 0x8001]);
  resize(module, module.memories[0], pages, random.chance(0.6));
  const distance = (pages - 1) * PAGE;
  const isPointer = (calls[0].args ?? []).map((arg) => typeof arg === "number" && arg >= LEAST_POINTER);
  const moved = ({ args, writes = [], ...call }: Call, index: number): Call => ({
    ...call,
    // One that stays behind is 4 GiB from the others, which is no distance at all to wrapping arithmetic.
    args: args?.map((arg, position) =>
      isPointer[position] && (index === 0 || !random.chance(0.15)) ? ((arg as number) + distance) | 0 : arg,
    ),
    writes: writes.flatMap((write) => [write, movedWrite(write, distance)]),
  });
  return { ...program, calls: calls.map(moved) };
}

function movedWrite({ address, words }: MemoryWrite, distance: number): MemoryWrite {
  const isPointer = (word: number): boolean => word >= 4 * LEAST_POINTER && word <= PAGE;
  return { address: address + distance, words: words.map((word) => (isPointer(word) ? (word + distance) | 0 : word)) };
}

/** One that grows as the module starts has a size that passes cannot know. It cannot grow again, which would copy it. */
function resize(module: Module, memory: MemoryHandle, pages: number, grows: boolean): void {
  Object.assign(memory, { min: grows ? 1n : BigInt(pages), max: BigInt(pages) });
  if (!grows) return;
  const start = module.addFunction({ name: "start", type: { params: [], results: [] } });
  buildFunction(module, start, (code) => {
    code.emit("memory.grow", [code[memory.addressType](pages - 1)], memory);
    code.return();
  });
  module.start = start;
}
