// How four languages spell the parts of a loop program. Each function has the arrays `a`, `b` and `c`, the integers `n`,
// `m` and `k`, and the running value `s`, which it returns. Overflow and bad indices are welcome: it is the compiled code
// that is tested, whatever it does.

export type Element = "u8" | "i16" | "i32" | "i64" | "f32" | "f64";

export interface Kernel {
  readonly name: string;
  readonly element: Element;
  /** The type that it computes in. */
  readonly number: Element;
  /** Whether `a` and `b` are arrays of rows. */
  readonly hasRows: boolean;
  /** From 0 to 5: which of the language's kinds of array it takes. */
  readonly style: number;
}

export interface Loop {
  readonly index: string;
  readonly from: string;
  readonly to: string;
  readonly step: number;
}

export interface Dialect {
  readonly prelude: string;
  convert(value: string, type: Element): string;
  extreme(which: "min" | "max", a: string, b: string, type: Element): string;
  /** A negative step runs from `to - 1` down to `from`. */
  loop(loop: Loop): string;
  define(kernel: Kernel, body: string): string;
  /** What keeps the linker from dropping these functions. */
  keep?(names: readonly string[]): string;
}

function counted({ index, from, to, step }: Loop, declare: (name: string, first: string) => string): string {
  if (step < 0) return `${declare(index, `${to} - 1`)}; ${index} >= ${from}; ${index} -= ${-step}`;
  return `${declare(index, from)}; ${index} < ${to}; ${index} += ${step}`;
}

const cTypes = { u8: "unsigned char", i16: "short", i32: "int", i64: "long long", f32: "float", f64: "double" };

export const c: Dialect = {
  prelude: "",
  convert: (value, type) => `(${cTypes[type]})(${value})`,
  extreme: (which, a, b) => `(${a} ${which === "min" ? "<" : ">"} ${b} ? ${a} : ${b})`,
  loop: (loop) => `for (${counted(loop, (name, first) => `int ${name} = ${first}`)})`,
  define({ name, element, number, hasRows, style }, body) {
    const flat = `${cTypes[element]} *${style === 0 ? "restrict " : ""}`;
    const grid = hasRows ? `${cTypes[element]} **` : flat;
    const params = `${grid}a, ${grid}b, ${flat}c, int n, int m, int k`;
    return `${cTypes[number]} ${name}(${params}) {\n${cTypes[number]} s = 1;\n${body}\nreturn s;\n}`;
  },
};

export const rust: Dialect = {
  prelude: "#![allow(warnings, arithmetic_overflow, unconditional_panic)]",
  convert: (value, type) => `((${value}) as ${type})`,
  extreme: (which, a, b, type) => `${type}::${which}(${a}, ${b})`,
  loop({ index, from, to, step }) {
    const range = `((${from}) as usize..${to})${step < 0 ? ".rev()" : ""}`;
    return `for ${index} in ${range}${Math.abs(step) > 1 ? `.step_by(${Math.abs(step)})` : ""}`;
  },
  define({ name, element, number, hasRows, style }, body) {
    const flat = style === 0 ? `&mut Vec<${element}>` : `&mut [${element}]`;
    const grid = hasRows ? `&mut [Vec<${element}>]` : flat;
    const params = `a: ${grid}, b: ${grid}, c: ${flat}, n: usize, m: usize, k: usize`;
    return `#[no_mangle]\npub fn ${name}(${params}) -> ${number} {\nlet mut s = 1 as ${number};\n${body}\ns\n}`;
  },
};

const typedArrays = { u8: "Uint8", i16: "Int16", i32: "Int32", i64: "Int64", f32: "Float32", f64: "Float64" };

export const assemblyScript: Dialect = {
  prelude: "",
  convert: (value, type) => `${type}(${value})`,
  extreme: (which, a, b, type) => `${which}<${type}>(${a}, ${b})`,
  loop: (loop) => `for (${counted(loop, (name, first) => `let ${name} = ${first}`)})`,
  define({ name, element, number, hasRows, style }, body) {
    const flat = [`StaticArray<${element}>`, `Array<${element}>`][style] ?? `${typedArrays[element]}Array`;
    const grid = hasRows ? `Array<${flat}>` : flat;
    const params = `a: ${grid}, b: ${grid}, c: ${flat}, n: i32, m: i32, k: i32`;
    return `export function ${name}(${params}): ${number} {\nlet s: ${number} = 1;\n${body}\nreturn s;\n}`;
  },
};

const goTypes = { u8: "uint8", i16: "int16", i32: "int32", i64: "int64", f32: "float32", f64: "float64" };

export const go: Dialect = {
  prelude: "package main",
  convert: (value, type) => `${goTypes[type]}(${value})`,
  extreme: (which, a, b) => `${which}(${a}, ${b})`,
  loop: (loop) => `for ${counted(loop, (name, first) => `${name} := ${first}`)}`,
  define({ name, element, number, hasRows }, body) {
    const params = `a, b ${hasRows ? "[]" : ""}[]${goTypes[element]}, c []${goTypes[element]}, n, m, k int`;
    return `func ${name}(${params}) ${goTypes[number]} {\nvar s ${goTypes[number]} = 1\n${body}\nreturn s\n}`;
  },
  keep: (names) => `var kept = []any{${names.join(", ")}}\nfunc main() { println(kept) }`,
};
