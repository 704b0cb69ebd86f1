// Arrays as C has them, and as safe languages do: behind a header, with a bounds check on every access.
import type { FunctionHandle, Value } from "@reknit/ir-core";
import type { MemoryWrite } from "../../case/case.js";
import type { Random } from "../../random.js";
import type { Code, Int32, Linear } from "./code.js";
import { convert, type Element } from "./elements.js";
import type { Place, Site } from "./statements.js";

export interface Checking {
  readonly isInAccessor: boolean;
  /** A trap, a call of the host and then a trap, or an exception. */
  readonly failure: "trap" | "abort" | "throw";
  /** Whether accessors keep their array on a stack in memory, for a garbage collector. */
  readonly hasShadowStack: boolean;
}

export function drawChecking(random: Random): Checking {
  return {
    isInAccessor: random.chance(0.6),
    failure: random.pick(["trap", "abort", "abort", "trap", "throw"]),
    hasShadowStack: random.chance(0.12),
  };
}

export function rawPlace(code: Code, element: Element, address: (site: Site) => Linear): Place {
  return {
    type: element.type,
    address,
    load: (site) => code.read(element.load, address(site)),
    store: (site, value) => code.write(element.store, address(site), value),
  };
}

/** Element `index` of the array whose header is at `header`. */
export function checkedPlace(
  code: Code,
  checking: Checking,
  element: Element,
  header: Int32,
  index: (site: Site) => Linear,
): Place {
  const address = (site: Site): Linear => checkedAddress(code, checking, element, header, code.sum(index(site)));
  if (!checking.isInAccessor) return rawPlace(code, element, address);
  const args = (site: Site): Value[] => [code.value(header), code.sum(index(site))];
  return {
    type: element.type,
    address,
    load: (site) => code.call(accessor(code, checking, element, "load"), args(site))[0],
    store: (site, value) => void code.call(accessor(code, checking, element, "store"), [...args(site), value]),
  };
}

/** The header of the array with this number, and the write that sets it up. */
export function arrayHeader(array: number, data: number, byteLength: number): MemoryWrite {
  return { address: 64 + 8 * array, words: [data, byteLength] };
}

/** Fails as a safe language does if `index` is not below `length`. Both are `i32`, or both `i64`. */
export function checkBounds(code: Code, { failure }: Checking, index: Value, length: Value): void {
  code.when(code.apply(index.type === "i64" ? "i64.ge_u" : "i32.ge_u", index, length), () => {
    const shown = convert(code, index, "i32");
    if (failure === "abort") code.call(code.scaffold.host(), [shown]);
    if (failure === "throw") code.throw(code.scaffold.tag("i32"), [shown]);
    else code.unreachable();
  });
}

function checkedAddress(code: Code, checking: Checking, { bytes }: Element, header: Int32, index: Value): Linear {
  const byteLength = code.read("i32.load", { term: header, offset: 4 });
  const length = bytes === 1 ? byteLength : code.apply("i32.shr_u", byteLength, Math.log2(bytes));
  checkBounds(code, checking, index, length);
  return { term: code.add(code.read("i32.load", { term: header, offset: 0 }), code.mul(index, bytes)), offset: 0 };
}

function accessor({ scaffold }: Code, checking: Checking, element: Element, use: "load" | "store"): FunctionHandle {
  const { type } = element;
  const signature =
    use === "load"
      ? ({ params: ["i32", "i32"], results: [type] } as const)
      : ({ params: ["i32", "i32", type], results: [] } as const);
  return scaffold.define(element[use].replace(".", "_"), signature, (code) => {
    const [header, index, value] = code.params;
    const moveStack = (by: number): Value => {
      const stack = scaffold.global("i32", "stack", 256);
      const top = code.value(code.add(code.op("global.get", [], stack), by));
      code.emit("global.set", [top], stack);
      return top;
    };
    if (checking.hasShadowStack) {
      const top = moveStack(-4);
      code.trapIf(code.apply("i32.lt_s", top, 128));
      code.write("i32.store", { term: top, offset: 0 }, header);
    }
    const address = checkedAddress(code, checking, element, header, index);
    const results = use === "load" ? [code.read(element.load, address)] : [];
    if (use === "store") code.write(element.store, address, value);
    if (checking.hasShadowStack) moveStack(4);
    code.return(results);
  });
}
