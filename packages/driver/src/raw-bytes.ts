// A module built as IR may hold GC code as plain bytes, which the verifier cannot read. Only the finished binary shows
// whether those are valid.
import { type ConstantExpression, InputError, type Module } from "@reknit/ir-core";
import { readModule } from "@reknit/source-wasm";

export function holdsRawBytes({ functions, globals, tables, elements, data }: Module): boolean {
  const expressions: readonly (ConstantExpression | undefined)[] = [
    ...[...globals, ...tables].map(({ init }) => init),
    ...elements.flatMap(({ items }) => items),
    ...[...elements, ...data].map(({ mode }) => (typeof mode === "string" ? undefined : mode.offset)),
  ];
  return (
    functions.some(({ body }) => body?.kind === "encoded" && body.outline === undefined) ||
    expressions.some((steps) => steps?.some((step) => "bytes" in step))
  );
}

export function checkRawBytes(output: Uint8Array): void {
  try {
    readModule(output);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`what the module holds as bytes is invalid: once encoded, ${error.reason}`, error.place);
  }
}
