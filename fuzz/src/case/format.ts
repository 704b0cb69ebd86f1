// A case file is a `.rir` file whose `;!` comments say what to do with the module, so every command can read it.
import type { Argument } from "@reknit/engines";
import { InputError, printable } from "@reknit/ir-core";
import { allChecks, type Call, type PipelineStep, type StoredCase } from "./case.js";
import { DEFAULT_FUEL } from "./draw.js";
import { memoryFills } from "./memory.js";

const VERSION = 1;

/** A reproducer, or an entry of a corpus. */
export interface CaseFile {
  readonly case: StoredCase;
  /** For an entry of a corpus, what it was the first to reach. */
  readonly reached?: readonly string[];
}

/** The text of a case file. Each of `notes` becomes a comment. */
export function formatCaseFile({ case: stored, reached }: CaseFile, notes: readonly string[] = []): string {
  const { rir, calls, fill, pipeline, goal, assume, simd, checks, fuel } = stored;
  const entries: [string, unknown][] = [
    ["case", VERSION],
    ...pipeline.map((step): [string, unknown] => ["pass", step]),
    ...Object.entries({ goal, assume, simd, checks, fuel, fill, reached }),
    ...calls.map((call): [string, unknown] => ["call", { ...call, args: call.args?.map(encodeArgument) }]),
  ];
  const header = [
    ...notes.flatMap((note) => note.split("\n")).map((line) => `; ${printable(line)}`),
    ...entries.flatMap(([key, value]) => (value === undefined ? [] : [`;! ${key} ${JSON.stringify(value)}`])),
  ];
  const [version, ...rest] = rir.split("\n");
  return [version, ...header, ...rest].join("\n");
}

/** Reads a case file. Gives undefined for `.rir` text that is not one, and throws `InputError` for a damaged one. */
export function parseCaseFile(text: string): CaseFile | undefined {
  const lines = text.split("\n");
  if (!lines.some((line) => line.startsWith(";! case "))) return undefined;
  const fields: Record<string, unknown[]> = {};
  for (const [index, line] of lines.entries()) {
    const [, key, json] = /^;! (\w+) (.*)/.exec(line) ?? [];
    if (key === undefined) continue;
    const value = parseJson(json);
    const place = { line: index + 1, column: 1 };
    if (key === "case" && value !== VERSION) {
      throw new InputError(`this case file has version ${printable(json)}; upgrade Reknit to read it`, place);
    }
    if (!Object.hasOwn(rules, key) || !rules[key](value))
      throw new InputError(`this is not a valid "${key}" line`, place);
    fields[key] = [...(fields[key] ?? []), value];
  }
  const last = <Type>(key: string): Type | undefined => fields[key]?.at(-1) as Type | undefined;
  const calls = (fields.call ?? []) as readonly (Omit<Call, "args"> & { args?: unknown[] })[];
  return {
    reached: last("reached"),
    case: {
      // Comments stay, so that the parser's line numbers are the file's.
      rir: text,
      pipeline: (fields.pass ?? []) as PipelineStep[],
      calls: calls.map((call) => ({ ...call, args: call.args?.map(decodeArgument) })),
      goal: last("goal"),
      assume: last("assume"),
      simd: last("simd"),
      fill: last("fill"),
      checks: last("checks") ?? allChecks,
      fuel: last("fuel") ?? DEFAULT_FUEL,
    },
  };
}

function parseJson(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

type Rule = (value: unknown) => boolean;

const isRecord = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;
const oneOf =
  (choices: readonly unknown[]): Rule =>
  (value) =>
    choices.includes(value);
const listOf =
  (rule: Rule): Rule =>
  (value) =>
    Array.isArray(value) && value.every((item) => rule(item));
const isArgument: Rule = (value) =>
  typeof value === "number" ||
  isRecord(value) ||
  (typeof value === "string" && /^(-?\d+n|-0|NaN|-?Infinity)$/.test(value));
const isWrite: Rule = (value) =>
  isRecord(value) && Number.isInteger(value.address) && listOf(Number.isInteger)(value.words);
const isNumbersByName: Rule = (value) => isRecord(value) && Object.values(value).every(Number.isFinite);

const rules: Record<string, Rule> = {
  case: () => true,
  pass: (value) => isRecord(value) && typeof value.name === "string" && isRecord(value.options),
  goal: oneOf(["speed", "size"]),
  assume: (value) => isRecord(value) && Object.values(value).every((flag) => typeof flag === "boolean"),
  simd: oneOf([true, false]),
  checks: listOf(oneOf(allChecks)),
  fuel: (value) => Number.isSafeInteger(value) && (value as number) > 0,
  fill: oneOf(memoryFills),
  reached: listOf((value) => typeof value === "string"),
  call: (value) =>
    isRecord(value) &&
    typeof value.name === "string" &&
    listOf(isArgument)(value.args ?? []) &&
    listOf(isWrite)(value.writes ?? []) &&
    isNumbersByName(value.globals ?? {}),
};

/** What JSON has no number for becomes a string, spelled as in JavaScript. */
function encodeArgument(argument: unknown): unknown {
  if (typeof argument === "bigint") return `${argument}n`;
  if (isRecord(argument)) return mapNumbers(argument, encodeArgument);
  return Object.is(argument, -0) ? "-0" : Number.isFinite(argument) ? argument : String(argument);
}

function decodeArgument(encoded: unknown): Argument {
  if (isRecord(encoded)) return mapNumbers(encoded, decodeArgument) as Argument;
  return typeof encoded === "string" && /^-?\d+n$/.test(encoded) ? BigInt(encoded.slice(0, -1)) : Number(encoded);
}

function mapNumbers(value: Record<string, unknown>, convert: (number: unknown) => unknown): unknown {
  const isNumber = (key: string): boolean => key === "value" || key === "bits";
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, isNumber(key) ? convert(item) : item]));
}
