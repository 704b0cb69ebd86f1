// A value that follows no rule from copy to copy, looked up by the iteration. A pass cannot add to a module's memory,
// so the table is code: small integers packed into constants, and anything else a chain of selects.
import { noImmediate, type OperatorName, operators, type ValueType } from "@reknit/ir-core";
import { bitLength, lowZeros, smallestOf } from "../words/integers.js";
import { isInteger, offsetIn, type Term } from "../words/term.js";
import type { Terms } from "../words/terms.js";
import type { Expression } from "./template.js";

export function pureExpression(name: string, type: ValueType, ...args: Expression[]): Expression {
  return { kind: "pure", type, op: operators[name as OperatorName], imm: noImmediate, args };
}

export const invariant = (term: Term): Expression => ({ kind: "invariant", type: term.type, term });

/** Every iteration runs the whole chain, so a long one would make the loop's time quadratic. */
const MAX_CHOICES = 32;

const isTooLong = (entries: readonly Term[]): boolean =>
  entries.filter((entry, index) => entry !== entries[index - 1]).length > MAX_CHOICES;

/** Undefined for references, which a plain select cannot choose, and for too many entries. */
export function lookUp(terms: Terms, entries: readonly Term[]): Expression | undefined {
  const [{ type }] = entries;
  if (typeof type !== "string") return undefined;
  const stem = isInteger(type) ? terms.stem(entries[0]) : undefined;
  const chain = (): Expression | undefined => (isTooLong(entries) ? undefined : choose(terms, entries, 1));
  if (stem === undefined || entries.some((entry) => terms.stem(entry) !== stem)) return chain();
  const offsets = entries.map(offsetIn);
  const smallest = smallestOf(offsets);
  const widest = (base: bigint): number => Math.max(...offsets.map((offset) => bitLength(offset - base)));
  const base = smallest >= 0n && widest(0n) === widest(smallest) ? 0n : smallest;
  const zeros = Math.min(...offsets.map((offset) => lowZeros(offset - base)));
  const wordsFor = (bits: number): number =>
    Math.ceil(entries.length / Math.floor(64 / fieldWidth(bits, entries.length)));
  if (widest(base) > 32) return chain();
  const shift = wordsFor(widest(base) - zeros) < wordsFor(widest(base)) ? zeros : 0;
  if (wordsFor(widest(base) - shift) > MAX_CHOICES) return undefined;
  const fields = offsets.map((offset) => (offset - base) >> BigInt(shift));
  let value = unpack(terms, fields, fieldWidth(widest(base) - shift, entries.length), type);
  if (shift > 0) value = pureExpression(`${type}.shl`, type, value, invariant(terms.constant(type, BigInt(shift))));
  const origin = terms.plus(stem, base);
  return origin === terms.constant(type, 0n) ? value : pureExpression(`${type}.add`, type, invariant(origin), value);
}

/** A shift counts modulo 64, so fields of several words must divide it. */
function fieldWidth(bits: number, count: number): number {
  return bits * count <= 64 ? Math.max(bits, 1) : 1 << bitLength(BigInt(bits - 1));
}

function unpack(terms: Terms, fields: readonly bigint[], width: number, type: ValueType): Expression {
  const wordType = type === "i32" && width * fields.length <= 32 ? "i32" : "i64";
  const perWord = Math.floor(64 / width);
  const words: Term[] = [];
  for (let first = 0; first < fields.length; first += perWord) {
    const packed = fields.slice(first, first + perWord).reduceRight((word, field) => (word << BigInt(width)) | field);
    words.push(terms.constant(wordType, packed));
  }
  let amount = counter(terms, width);
  if (wordType === "i64") amount = pureExpression("i64.extend_i32_u", "i64", amount);
  let value = pureExpression(`${wordType}.shr_u`, wordType, choose(terms, words, perWord, width), amount);
  if (wordType !== type) value = pureExpression("i32.wrap_i64", type, value);
  return pureExpression(`${type}.and`, type, value, invariant(terms.constant(type, (1n << BigInt(width)) - 1n)));
}

function counter(terms: Terms, step: number): Expression {
  return { kind: "induction", type: "i32", base: terms.constant("i32", 0n), step: terms.constant("i32", BigInt(step)) };
}

/** Each entry serves `span` iterations, told apart by a counter with this step. */
function choose(terms: Terms, entries: readonly Term[], span: number, step = 1): Expression {
  const position = counter(terms, step);
  let rest = invariant(entries[entries.length - 1]);
  for (let index = entries.length - 2; index >= 0; index--) {
    if (entries[index] === entries[index + 1]) continue;
    const limit = BigInt((index + 1) * span * step);
    const entry = invariant(entries[index]);
    rest =
      limit === BigInt(step)
        ? pureExpression("select", rest.type, rest, entry, position)
        : pureExpression(
            "select",
            rest.type,
            entry,
            rest,
            pureExpression("i32.lt_u", "i32", position, invariant(terms.constant("i32", limit))),
          );
  }
  return rest;
}
