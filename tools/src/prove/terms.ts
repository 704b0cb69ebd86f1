// SMT-LIB terms, as a graph. Slices are taken apart as they are made, so that a term for one lane of a vector names
// that lane's inputs alone, and like lanes print alike.

export interface Term {
  /** An SMT-LIB function or literal, or a variable's name. */
  readonly head: string;
  readonly args: readonly Term[];
  /** Of a bit vector. It is 0 for a Boolean, an integer or a float. */
  readonly width: number;
  readonly isVariable?: true;
  /** A literal's bits, unsigned. */
  readonly value?: bigint;
  /** Where a slice starts. */
  readonly low?: number;
}

export const variable = (name: string, width: number): Term => ({ head: name, args: [], width, isVariable: true });

export function literal(number: bigint | number, width: number): Term {
  const value = BigInt.asUintN(width, BigInt(number));
  return { head: `(_ bv${value} ${width})`, args: [], width, value };
}

/** Applies a function whose result is no bit vector. */
export const call = (head: string, ...args: Term[]): Term => ({ head, args, width: 0 });

/** Applies a function whose result is as wide as its first operand, which a number also becomes. */
export function bv(head: string, first: Term, ...rest: Operand[]): Term {
  return { head, args: [first, ...rest.map((operand) => like(first, operand))], width: first.width };
}

export type Operand = Term | bigint | number;

const like = (model: Term, operand: Operand): Term =>
  typeof operand === "object" ? operand : literal(operand, model.width);

export const compare = (head: string, a: Term, b: Operand): Term => call(head, a, like(a, b));
export const equal = (a: Term, b: Operand): Term => compare("=", a, b);
export const not = (a: Term): Term => call("not", a);
export const isNonzero = (a: Term): Term => not(equal(a, 0));
export const all = (parts: readonly Term[]): Term => call(parts.length === 0 ? "true" : "and", ...parts);
export const any = (parts: readonly Term[]): Term => call(parts.length === 0 ? "false" : "or", ...parts);

export function ite(test: Term, a: Term, b: Operand): Term {
  return { head: "ite", args: [test, a, like(a, b)], width: a.width };
}

const BITWISE = new Set(["bvand", "bvor", "bvxor", "bvnot"]);

export function slice(term: Term, low: number, width: number): Term {
  if (low < 0 || low + width > term.width) throw new RangeError(`no bits ${low}+${width} among ${term.width}`);
  if (width === term.width) return term;
  if (term.value !== undefined) return literal(term.value >> BigInt(low), width);
  if (term.low !== undefined) return slice(term.args[0], term.low + low, width);
  if (term.width > 64 && BITWISE.has(term.head)) {
    return { head: term.head, args: term.args.map((arg) => slice(arg, low, width)), width };
  }
  if (term.head !== "concat") return { head: `(_ extract ${low + width - 1} ${low})`, args: [term], width, low };
  const pieces: Term[] = [];
  let start = 0;
  for (const part of term.args.toReversed()) {
    const [from, to] = [Math.max(low, start), Math.min(low + width, start + part.width)];
    if (from < to) pieces.push(slice(part, from - start, to - from));
    start += part.width;
  }
  return join(pieces);
}

/** The first part is lowest, as in memory and in a vector. */
export function join(parts: readonly Term[]): Term {
  const merged: Term[] = [];
  for (const part of parts.flatMap((each) => (each.head === "concat" ? each.args.toReversed() : each))) {
    const last = merged.at(-1);
    if (last?.low !== undefined && part.low === last.low + last.width && part.args[0] === last.args[0]) {
      merged[merged.length - 1] = slice(last.args[0], last.low, last.width + part.width);
    } else merged.push(part);
  }
  const width = merged.reduce((sum, part) => sum + part.width, 0);
  return merged.length === 1 ? merged[0] : { head: "concat", args: merged.reverse(), width };
}

export function split(term: Term, width: number): Term[] {
  return Array.from({ length: term.width / width }, (_, index) => slice(term, index * width, width));
}

/** A term with some of its bits replaced. */
export function splice(term: Term, low: number, bits: Term): Term {
  const end = low + bits.width;
  const below = low > 0 ? [slice(term, 0, low)] : [];
  return join([...below, bits, ...(end < term.width ? [slice(term, end, term.width - end)] : [])]);
}

/** Truncates or extends. */
export function resize(term: Term, width: number, isSigned = false): Term {
  if (width <= term.width) return slice(term, 0, width);
  return { head: `(_ ${isSigned ? "sign" : "zero"}_extend ${width - term.width})`, args: [term], width };
}

/** A term and all its parts, each after its operands. */
export function partsOf(term: Term, found = new Set<Term>()): Set<Term> {
  if (found.has(term)) return found;
  for (const arg of term.args) partsOf(arg, found);
  return found.add(term);
}

export function substitute(root: Term, old: Term, by: Term): Term {
  const made = new Map([[old, by]]);
  for (const part of partsOf(root)) {
    if (!part.args.some((arg) => made.has(arg))) continue;
    const args = part.args.map((arg) => made.get(arg) ?? arg);
    made.set(part, part.low === undefined ? { ...part, args } : slice(args[0], part.low, part.width));
  }
  return made.get(root) ?? root;
}

export interface Printed {
  readonly text: string;
  /** The text calls them `v0`, `v1` and so on. */
  readonly variables: readonly Term[];
}

/** Writes each part once, however often it is used. */
export function print(root: Term): Printed {
  const variables: Term[] = [];
  const names = new Map<Term | string, string>();
  const bindings: string[] = [];
  const nameOf = (term: Term): string => {
    if (term.isVariable) return `v${variables.includes(term) ? variables.indexOf(term) : variables.push(term) - 1}`;
    if (term.args.length === 0) return term.head;
    if (!names.has(term)) {
      const text = `(${term.head} ${term.args.map(nameOf).join(" ")})`;
      if (!names.has(text)) names.set(text, `t${bindings.push(`(let ((t${bindings.length} ${text})) `) - 1}`);
      names.set(term, names.get(text) as string);
    }
    return names.get(term) as string;
  };
  const body = nameOf(root);
  return { text: bindings.join("") + body + ")".repeat(bindings.length), variables };
}
