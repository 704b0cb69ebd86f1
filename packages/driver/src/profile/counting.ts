// Puts counters around the operators of a body, whose own bytes, locals and frame stay as they are:
//
//   br_if $l      =>      reached++;  br_if $l;  passed++          taken = reached - passed
//
// A `select` or a `br_table` has no such place after it, so its operand is looked at first, by way of a global.
import { callGraphOf } from "@reknit/analysis";
import type { EncodedBody, GlobalHandle, Module, TableHandle } from "@reknit/ir-core";
import { type ControlPoint, controlPointsOf } from "@reknit/source-wasm";
import type { LoweredBody } from "@reknit/target-wasm";
import { type Bodies, Code } from "./code.js";
import { addCounter, type Count } from "./counters.js";
import type { SiteKind } from "./format.js";
import { addTargetCounter } from "./targets.js";

/** The counts of one operator. */
export interface CountedSite {
  readonly kind: SiteKind | "calls" | "targets";
  readonly offset: number;
  readonly counts: readonly Count[];
}

/** Adds counters to the bodies of one module. */
export class Counting {
  readonly #operand: GlobalHandle;
  readonly #features: readonly string[];
  /** Only there can a pass make use of a call's targets. */
  readonly #constantTables: readonly TableHandle[];

  /** `helpers` takes the functions that it adds. */
  constructor(
    private readonly module: Module,
    private readonly helpers: Bodies,
  ) {
    const graph = callGraphOf(module);
    this.#constantTables = module.tables.filter((table) => graph.isConstant(table));
    this.#operand = module.addGlobal({ type: "i32", mutable: true, init: 0 });
    this.#features = [...module.encodedFeatures];
  }

  addTo(body: EncodedBody): { readonly counted: LoweredBody; readonly sites: CountedSite[] } {
    const code = new Code(this.module);
    const sites: CountedSite[] = [];
    let copied = 0;
    const copyUpTo = (end: number): Code => {
      code.copy(body.bytes, copied, end);
      copied = end;
      return code;
    };
    for (const point of controlPointsOf(this.module, body)) {
      const site = this.#count(point, copyUpTo);
      if (site !== undefined) sites.push(site);
    }
    return { counted: copyUpTo(body.bytes.length).finish(this.#features, body.outline?.namedTypes), sites };
  }

  #count(point: ControlPoint, at: (position: number) => Code): CountedSite | undefined {
    const { module } = this;
    const { start: offset, end } = point;
    const operand = this.#operand;
    const countAt = (position: number): GlobalHandle => {
      const counter = addCounter(module);
      at(position).increment(counter);
      return counter;
    };
    switch (point.kind) {
      case "locals":
        return { kind: "calls", offset, counts: [{ counter: countAt(end) }] };
      case "loop":
        return { kind: "loops", offset: point.head, counts: [{ counter: countAt(offset) }, { counter: countAt(end) }] };
      // These go on to the next operator if their test is true, and the next three if it is false.
      case "if":
      case "br_on_non_null":
      case "br_on_cast_fail":
        return { kind: "branches", offset, counts: split(countAt(offset), countAt(end)).reverse() };
      case "br_if":
      case "br_on_null":
      case "br_on_cast":
        return { kind: "branches", offset, counts: split(countAt(offset), countAt(end)) };
      case "select": {
        const [reached, second] = [countAt(offset), addCounter(module)];
        const code = at(offset).set(operand).get(operand);
        code.get(operand).op("i32.eqz").op("i64.extend_i32_u").get(second).op("i64.add").set(second);
        return { kind: "selects", offset, counts: split(reached, second) };
      }
      case "br_table": {
        const ways = new Map([...new Set(point.labels)].map((label, way) => [label, way]));
        const cases = point.labels.map((label) => ways.get(label) as number);
        const counts = Array.from(ways, () => ({ counter: addCounter(module) }));
        const code = at(offset).set(operand).get(operand);
        code.switch(
          () => code.get(operand),
          cases,
          ways.size,
          (way) => code.increment(counts[way].counter),
        );
        return { kind: "tables", offset, counts };
      }
      case "call_indirect": {
        if (!this.#constantTables.includes(point.table)) return undefined;
        const { note, counters } = addTargetCounter(module, this.helpers, point.table.addressType);
        at(offset).op("call", note.index);
        return { kind: "targets", offset, counts: counters.map((counter) => ({ counter })) };
      }
    }
  }
}

/** The rest, and then the part. */
function split(whole: GlobalHandle, part: GlobalHandle): Count[] {
  return [{ counter: whole, less: part }, { counter: part }];
}
