// Structured code, written through a builder.
import { type Builder, type Cursor, operatorFor, type Value } from "@reknit/ir-core";

/** An integer operator of the first operand's type. */
export function binary(cursor: Cursor, mnemonic: string, a: Value, b: Value | number | bigint): Value {
  const type = a.type as "i32" | "i64";
  return cursor.op(operatorFor(type, mnemonic), [a, typeof b === "object" ? b : cursor[type](b)]);
}

/** The one that `comparison` puts before the others. */
export function extreme(cursor: Cursor, comparison: string, values: readonly Value[]): Value {
  return values.reduce((a, b) => cursor.op("select", [a, b, binary(cursor, comparison, a, b)]));
}

/** Writes code that runs only if `test` is nonzero, or with `holds` false only if it is zero. */
export function when(builder: Builder, test: Value, holds: boolean, write: () => void): void {
  const [body, rest] = [builder.addBlock(), builder.addBlock()];
  builder.brIf(test, holds ? body : rest, holds ? rest : body);
  builder.switchTo(body);
  write();
  builder.br(rest);
  builder.switchTo(rest);
}

export interface Iteration {
  readonly next: readonly Value[];
  readonly goesOn: Value;
}

/** A loop that tests at the bottom. Gives what its last iteration passed on. */
export function doWhile(
  builder: Builder,
  first: readonly Value[],
  write: (values: readonly Value[]) => Iteration,
): readonly Value[] {
  const header = builder.addBlock();
  const params = first.map(({ type }) => builder.fn.addParam(header, type));
  builder.br(header, first);
  builder.switchTo(header);
  const { next, goesOn } = write(params);
  const after = builder.addBlock();
  builder.brIf(goesOn, { target: header, args: next }, after);
  builder.switchTo(after);
  return next;
}

/** A loop that tests at the top. Gives the values for which the test failed. */
export function whileDo(
  builder: Builder,
  first: readonly Value[],
  test: (values: readonly Value[]) => Value,
  write: (values: readonly Value[]) => readonly Value[],
): readonly Value[] {
  const [header, body, after] = [builder.addBlock(), builder.addBlock(), builder.addBlock()];
  const params = first.map(({ type }) => builder.fn.addParam(header, type));
  builder.br(header, first);
  builder.switchTo(header);
  builder.brIf(test(params), body, after);
  builder.switchTo(body);
  const next = write(params);
  builder.br(header, next);
  builder.switchTo(after);
  return params;
}
