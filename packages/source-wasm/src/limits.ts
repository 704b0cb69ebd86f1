import { InputError } from "@reknit/ir-core";

/** The most that a module may have of each thing. The names appear in messages. */
const limits = {
  // The implementation limits of WebAssembly's JavaScript API.
  "bytes in a module": 1_073_741_824,
  types: 1_000_000,
  "recursion groups": 1_000_000,
  "supertypes above a type": 63,
  "fields in a struct": 10_000,
  parameters: 1000,
  results: 1000,
  imports: 1_000_000,
  exports: 1_000_000,
  functions: 1_000_000,
  tables: 100_000,
  memories: 100,
  globals: 1_000_000,
  tags: 1_000_000,
  "element segments": 10_000_000,
  "items in an element segment": 10_000_000,
  "data segments": 100_000,
  "bytes in a function body": 7_654_321,
  locals: 50_000,
  "operands of array.new_fixed": 10_000,
  // Wasmtime's.
  "clauses in a try_table": 10_000,
  // Ours: a call of two bytes can push a thousand results, so a body's size does not bound its stack.
  "values on the operand stack": 4_000_000,
} as const;

export type Limit = keyof typeof limits;

export function checkLimit(what: Limit, count: number, offset: number): void {
  if (count > limits[what]) {
    throw new InputError(`too many ${what} (${count}; the limit is ${limits[what]})`, { offset });
  }
}
