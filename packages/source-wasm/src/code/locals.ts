import { featureOfType, slotBytes, type ValueType } from "@reknit/ir-core";
import { readValueType } from "../binary/types.js";
import { checkLimit } from "../limits.js";
import type { OperatorDecoder } from "./decoder.js";

/** The types of a function's parameters and locals. */
export class Locals {
  readonly count: number;
  /** What they take in a stack frame. */
  readonly bytes: number;
  /** The first types, spelled out. A few bytes can declare 50,000 locals, so it is no longer than the body is. */
  private readonly first: ValueType[];
  /** Each run of locals of one type: the index after it, and the type. */
  private readonly runEnds: number[] = [];
  private readonly runTypes: ValueType[] = [];

  /** Reads the declarations that a body starts with. */
  constructor(
    decoder: OperatorDecoder,
    readonly params: readonly ValueType[],
  ) {
    const budget = decoder.remaining;
    this.first = params.slice(0, budget);
    let count = params.length;
    let bytes = params.reduce((sum, type) => sum + slotBytes(type), 0);
    for (let runs = decoder.count(); runs > 0; runs--) {
      const start = decoder.position;
      const length = decoder.u32();
      count += length;
      checkLimit("locals", count, start);
      const type = readValueType(decoder, decoder.module.types.length);
      bytes += length * slotBytes(type);
      decoder.module.encodedFeatures.add(featureOfType(type));
      this.runEnds.push(count);
      this.runTypes.push(type);
      while (this.first.length < Math.min(count, budget)) this.first.push(type);
    }
    this.count = count;
    this.bytes = bytes;
  }

  /** `index` must be below `count`. */
  typeOf(index: number): ValueType {
    return index < this.first.length ? this.first[index] : this.search(index);
  }

  private search(index: number): ValueType {
    if (index < this.params.length) return this.params[index];
    let low = 0;
    for (let high = this.runEnds.length - 1; low < high; ) {
      const middle = (low + high) >> 1;
      if (index < this.runEnds[middle]) high = middle;
      else low = middle + 1;
    }
    return this.runTypes[low];
  }
}
