import type { Value } from "@reknit/ir-core";

const NONE: readonly Value[] = [];

/** The operand stack, with an SSA value in each slot. */
export class ValueStack {
  height = 0;
  private readonly values: Value[] = [];

  push(value: Value): void {
    this.values[this.height++] = value;
  }

  pushAll(values: readonly Value[]): void {
    for (let index = 0; index < values.length; index++) this.values[this.height++] = values[index];
  }

  pop(): Value {
    return this.values[--this.height];
  }

  popMany(count: number): readonly Value[] {
    const values = this.peekMany(count);
    this.height -= count;
    return values;
  }

  peekMany(count: number): readonly Value[] {
    const { values, height } = this;
    if (count === 0) return NONE;
    if (count === 1) return [values[height - 1]];
    return count === 2 ? [values[height - 2], values[height - 1]] : values.slice(height - count, height);
  }
}
