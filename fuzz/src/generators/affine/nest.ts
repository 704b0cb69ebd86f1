// A nest as a tree of loops and statements, and its code.
import type { OperatorName, Value } from "@reknit/ir-core";
import type { Linear } from "../toolkit/code.js";
import { type Formula, type FormulaWriter, times } from "./formulas.js";

export const ARRAYS = ["a", "b", "c"];
export const ELEMENT_BYTES = 4;

/** Some bytes of an element. */
export interface ElementPart {
  readonly array: number;
  readonly element: Formula;
  readonly part: keyof typeof PARTS;
}

export const PARTS = {
  whole: { offset: 0, bytes: 4, load: "i32.load", store: "i32.store" },
  low: { offset: 0, bytes: 2, load: "i32.load16_u", store: "i32.store16" },
  high: { offset: 2, bytes: 2, load: "i32.load16_u", store: "i32.store16" },
} as const satisfies Record<string, { offset: number; bytes: number; load: OperatorName; store: OperatorName }>;

export interface PlannedStatement {
  /** All that it touches in the arrays. */
  readonly references: readonly ElementPart[];
  write(): void;
}

export interface Loop {
  readonly index: string;
  /** The index covers `from` up to but not including `to`. */
  readonly from: Formula;
  readonly to: Formula;
  /** Tested at the top, or at the bottom behind a test for no trips. */
  readonly form: "top" | "guarded" | "guarded-ne";
  /** What runs before each test at the top, and so once more than the body. */
  readonly head: readonly PlannedStatement[];
  readonly body: readonly Part[];
}

export type Part = Loop | PlannedStatement;

function addressOf(writer: FormulaWriter, { array, element, part }: ElementPart): Linear {
  const { code } = writer;
  const bytes = times(element, ELEMENT_BYTES);
  const term = code.add(code.params[array], typeof bytes === "number" ? bytes : writer.word(bytes));
  return { term, offset: PARTS[part].offset };
}

export function load(writer: FormulaWriter, reference: ElementPart): Value {
  return writer.code.read(PARTS[reference.part].load, addressOf(writer, reference));
}

export function store(writer: FormulaWriter, reference: ElementPart, value: Value): void {
  writer.code.write(PARTS[reference.part].store, addressOf(writer, reference), value);
}

export function writeParts(writer: FormulaWriter, parts: readonly Part[]): void {
  for (const part of parts) {
    if ("references" in part) part.write();
    else writeLoop(writer, part);
  }
}

function writeLoop(writer: FormulaWriter, { index, form, head, body, ...bounds }: Loop): void {
  const { code, names } = writer;
  const [from, to] = [writer.write(bounds.from), writer.write(bounds.to)];
  const counter = code.local(from, index);
  const run = (parts: readonly Part[]): void => {
    names.set(index, code.get(counter));
    writeParts(writer, parts);
  };
  const trip = (): void => {
    run(body);
    code.set(counter, writer.op("add", code.get(counter), writer.write(1)));
  };
  const goesOn = (): Value => {
    run(head);
    return writer.op(form === "guarded-ne" ? "ne" : "lt_s", code.get(counter), to);
  };
  if (form === "top") code.whileLoop(goesOn, trip);
  else code.when(writer.op("lt_s", from, to), () => code.doWhile(trip, goesOn));
}
