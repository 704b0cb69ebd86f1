// The `wasm:js-string` builtins as host functions, so that every engine has them.
import { createHash } from "node:crypto";
import type { Export, HostFunction, ImportEntry, Store } from "../api.js";
import type { Trapped } from "../outcome.js";
import { toNumber, type Value } from "../values.js";
import { charCodeArrayModule } from "./char-code-arrays.js";

const notString: Trapped = { kind: "trapped", trap: "cast-failure" };
const outOfRange: Trapped = { kind: "trapped", trap: "array-out-of-bounds" };

const unsigned = (value: Value): number => Number(toNumber(value)) >>> 0;
const isNull = (value: Value): boolean => value.type === "ref" && value.kind === "null";

/** The strings of one store. Each is a host reference whose id is a hash of its text, and so the same in every run. */
export class JsStrings {
  readonly #store: Store;
  readonly #texts = new Map<number, string>();
  #functions: Readonly<Record<string, HostFunction>> | undefined;
  #arrayFunctions: ReadonlyMap<string, Export> | undefined;

  constructor(store: Store) {
    this.#store = store;
  }

  reference(text: string): Value {
    const id = Number(createHash("sha1").update(text, "utf16le").digest().readBigUInt64LE() >> 11n);
    this.#texts.set(id, text);
    return { type: "ref", kind: "host", id };
  }

  text(value: Value): string | undefined {
    return value.type === "ref" && value.kind === "host" ? this.#texts.get(value.id) : undefined;
  }

  find({ module, name, kind }: ImportEntry): Export | HostFunction | undefined {
    if (module !== "wasm:js-string" || kind !== "function") return undefined;
    this.#functions ??= this.#builtins();
    if (Object.hasOwn(this.#functions, name)) return this.#functions[name];
    if (name !== "fromCharCodeArray" && name !== "intoCharCodeArray") return undefined;
    this.#arrayFunctions ??= this.#linkArrayFunctions(this.#functions);
    return this.#arrayFunctions.get(name);
  }

  #builtins(): Record<string, HostFunction> {
    const onString =
      (run: (text: string, rest: readonly Value[]) => ReturnType<HostFunction>): HostFunction =>
      ([first, ...rest]) => {
        const text = this.text(first);
        return text === undefined ? notString : run(text, rest);
      };
    const onTwo = (run: (a: string, b: string) => Value | number): HostFunction =>
      onString((a, rest) => onString((b) => [run(a, b)])(rest));
    const atIndex = (read: (text: string, index: number) => number | undefined): HostFunction =>
      onString((text, [index]) => (unsigned(index) < text.length ? [read(text, unsigned(index)) ?? 0] : outOfRange));
    return {
      cast: onString((text) => [this.reference(text)]),
      test: ([value]) => [Number(this.text(value) !== undefined)],
      fromCharCode: ([code]) => [this.reference(String.fromCharCode(unsigned(code)))],
      fromCodePoint: ([code]) =>
        unsigned(code) > 0x10ffff ? outOfRange : [this.reference(String.fromCodePoint(unsigned(code)))],
      charCodeAt: atIndex((text, index) => text.charCodeAt(index)),
      codePointAt: atIndex((text, index) => text.codePointAt(index)),
      length: onString((text) => [text.length]),
      concat: onTwo((a, b) => this.reference(a + b)),
      substring: onString((text, [start, end]) => [this.reference(text.slice(unsigned(start), unsigned(end)))]),
      compare: onTwo((a, b) => (a < b ? -1 : Number(a > b))),
      equals: ([a, b]) =>
        [a, b].every((value) => isNull(value) || this.text(value) !== undefined)
          ? [Number(this.text(a) === this.text(b))]
          : notString,
    };
  }

  #linkArrayFunctions(builtins: Readonly<Record<string, HostFunction>>): ReadonlyMap<string, Export> {
    const pending: string[] = [];
    const push: HostFunction = ([code]) => {
      pending.push(String.fromCharCode(unsigned(code)));
      return [];
    };
    const finish: HostFunction = () => [this.reference(pending.splice(0).join(""))];
    const imports = { "": { ...builtins, push, finish, fail: () => outOfRange } };
    return this.#store.instantiate(charCodeArrayModule(), imports).exports;
  }
}
