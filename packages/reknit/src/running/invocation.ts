import type { Argument, Invocation, ModuleInterface, ValueType } from "@reknit/engines";
import { printable } from "@reknit/ir-core";
import { Failure } from "../failure.js";

/** Reads `--invoke` flags against a module's exports. With none, a command's `_start` is meant. */
export function parseInvocations(texts: readonly string[] | undefined, module: ModuleInterface): Invocation[] {
  const has = (wanted: string): boolean => module.exports.some(({ name }) => name === wanted);
  if (texts !== undefined) {
    const invocations = texts.map((text) => parseInvocation(text, module));
    // A WASI reactor's other exports may assume that this has run.
    const needsInitializing = has("_initialize") && invocations.every(({ name }) => name !== "_initialize");
    return needsInitializing ? [parseInvocation("_initialize", module), ...invocations] : invocations;
  }
  if (has("_start")) return [parseInvocation("_start", module)];
  throw new Failure(2, `say what to call with --invoke 'NAME ARG…'; ${describeExports(module)}`);
}

function parseInvocation(text: string, module: ModuleInterface): Invocation {
  const fail = (reason: string): never => {
    throw new Failure(2, printable(`--invoke '${text}': ${reason}`));
  };
  const [, quoted, bare, rest] = /^\s*(?:"([^"]*)"|(\S*))(.*)$/s.exec(text) as RegExpExecArray;
  const name = quoted ?? bare;
  const entry = module.exports.find((candidate) => candidate.name === name);
  if (entry?.kind !== "function") return fail(`no function is exported as "${name}"; ${describeExports(module)}`);
  const words = rest.match(/\S+/g) ?? [];
  const { params } = entry.signature;
  if (words.length !== params.length) fail(`${name} takes (${params.join(", ")}), but ${words.length} given`);
  const args = params.map(
    (type, index) => parseArgument(words[index], type) ?? fail(`${words[index]} is not of type ${type}`),
  );
  return { name, args };
}

function parseArgument(word: string, type: ValueType): Argument | undefined {
  switch (type) {
    case "i32":
    case "i64":
    case "v128": {
      const [, sign, digits] = /^([-+]?)(\d+|0x[0-9a-f]+)$/i.exec(word) ?? [];
      if (digits === undefined) return undefined;
      const value = sign === "-" ? -BigInt(digits) : BigInt(digits);
      return value === (value < 0n ? BigInt.asIntN : BigInt.asUintN)(Number(type.slice(1)), value) ? value : undefined;
    }
    case "f32":
    case "f64": {
      const value = Number(word.replace(/inf$/i, "Infinity"));
      return Number.isNaN(value) && !/^[-+]?nan$/i.test(word) ? undefined : value;
    }
    default:
      if (word === "null") return { type: "ref", kind: "null" };
      return type === "externref" && /^\d+$/.test(word) ? { type: "ref", kind: "host", id: Number(word) } : undefined;
  }
}

function describeExports({ exports }: ModuleInterface): string {
  const names = exports.filter(({ kind }) => kind === "function").map(({ name }) => printable(name));
  if (names.length === 0) return "the module exports no function";
  return `the module exports ${names.slice(0, 12).join(", ")}${names.length > 12 ? ", …" : ""}`;
}
