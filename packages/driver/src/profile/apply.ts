// Finds each function's counts in a profile, and puts them on its IR. Counts are used only for the very bytes that they
// were taken from.
import {
  type CustomSection,
  displayName,
  type EncodedBody,
  type Func,
  type FunctionHandle,
  InputError,
  type Module,
  type Remark,
} from "@reknit/ir-core";
import { roughly } from "../growth.js";
import { leb128 } from "../leb128.js";
import { type FunctionProfile, hashBytes, type Profile, type Site } from "./format.js";
import { LAYOUT_SECTION } from "./layout.js";
import { mergeProfiles } from "./merge.js";
import { choicesIn, indirectCallsIn } from "./sites.js";

export const HINT_SECTION = "metadata.code.branch_hint";

/** `if` and `br_if`. A branch on a reference is counted too, but takes no hint. */
const HINTED_OPCODES = [0x04, 0x0d];
/** How often a branch must have gone one way, and how rarely the other, to get a hint. */
const HINT = { minCount: 16, minShare: 0.9 };

/** A profile, matched with a module that no pass has touched yet. From then on, lifting gives IR with counts. */
export class MatchedProfile {
  readonly #matches: ReadonlyMap<FunctionHandle, FunctionProfile>;
  readonly #unmatched: readonly FunctionHandle[];

  constructor(module: Module, profile: Profile) {
    if (module.customSections.some(({ name }) => name === LAYOUT_SECTION)) {
      throw new InputError("the module is instrumented, and no profile fits that; give the original");
    }
    this.#matches = findCounts(module, profile);
    this.#unmatched = module.functions.filter(
      (handle) => handle.body?.kind === "encoded" && !this.#matches.has(handle),
    );
    for (const [handle, counts] of this.#matches)
      module.setBody(handle, withCounts(handle.body as EncodedBody, counts));
    let total = 0;
    for (const counts of this.#matches.values()) {
      total += counts.calls;
      for (const site of counts.branches.concat(counts.tables)) {
        for (let way = 1; way < site.length; way++) total += site[way];
      }
    }
    module.profileTotal = roughly(total);
  }

  countsOf(handle: FunctionHandle): FunctionProfile | undefined {
    return this.#matches.get(handle);
  }

  /** One for each function that the profile has no counts for. */
  remarks(): Remark[] {
    return this.#unmatched.map(({ index, name, body }) => ({
      kind: "missed",
      pass: "driver",
      code: "profile-mismatch",
      message: "the profile has no counts for this build of the function",
      functionIndex: index,
      functionName: name,
      offset: body?.kind === "encoded" ? body.offset : undefined,
    }));
  }

  warnings(): string[] {
    const { length } = this.#unmatched;
    if (length === 0) return [];
    const names = this.#unmatched.slice(0, 3).map(displayName).join(", ") + (length > 3 ? ", …" : "");
    const share = `${length} of ${length + this.#matches.size} functions`;
    return [`the profile is from another build: it does not match ${share} (${names}), which get no counts`];
  }

  /** Branch hints for the input's own code, if any branch deserves one. */
  hintSection(): CustomSection | undefined {
    const entries = [...this.#matches].flatMap(([{ index, body }, counts]) => {
      const hints = counts.branches
        .filter(([offset]) => body?.kind !== "encoded" || HINTED_OPCODES.includes(body.bytes[offset]))
        .filter(([, yes, no]) => Math.max(yes, no) >= Math.max(HINT.minCount, HINT.minShare * (yes + no)))
        .map(([offset, yes, no]) => [offset, 1, yes > no ? 1 : 0]);
      return hints.length === 0 ? [] : [[index, hints.length].concat(hints.flat())];
    });
    if (entries.length === 0) return undefined;
    const numbers = [entries.length].concat(entries.flat());
    return { name: HINT_SECTION, bytes: Uint8Array.from(numbers.flatMap(leb128)), after: 0 };
  }
}

/** The functions that the profile has counts for. */
export function findCounts(module: Module, profile: Profile): Map<FunctionHandle, FunctionProfile> {
  const byPlace = new Map<string, FunctionProfile>();
  const byName = new Map<string, FunctionProfile>();
  for (const entry of mergeProfiles([profile]).functions) {
    byPlace.set(`${entry.hash} ${entry.index}`, entry);
    if (entry.name !== undefined) byName.set(`${entry.hash} ${entry.name}`, entry);
  }
  const matches = new Map<FunctionHandle, FunctionProfile>();
  for (const handle of module.functions) {
    const { body, index, name } = handle;
    if (body?.kind !== "encoded") continue;
    // Equal bytes are not enough: two functions with one body may be used quite differently.
    const hash = hashBytes(body.bytes);
    const placed = byPlace.get(`${hash} ${index}`);
    const isOther = name !== undefined && (placed === undefined || (placed.name ?? name) !== name);
    const counts = isOther ? byName.get(`${hash} ${name}`) : placed;
    if (counts !== undefined) matches.set(handle, counts);
  }
  return matches;
}

function withCounts(body: EncodedBody, counts: FunctionProfile): EncodedBody {
  const { kind, bytes, offset, usesExceptionEncoding, outline } = body;
  const lift = (): Func => {
    const fn = body.lift();
    fn.entryCount = counts.calls;
    const { branches, tables, selects } = counts;
    const sites = new Map([branches, tables, selects].flat().map(([position, ...ways]) => [position, ways]));
    for (const choice of choicesIn(fn, offset)) {
      const weights = sites.get(choice.offset);
      // A hint's ratio must not be taken for a count.
      fn.setWeights(choice.instruction, weights?.length === choice.ways ? weights : undefined);
    }
    if (counts.targets !== undefined) markLikelyTargets(fn, offset, counts.targets);
    return fn;
  };
  const references = (): ReturnType<EncodedBody["references"]> => body.references();
  return { kind, bytes, offset, usesExceptionEncoding, outline, entryCount: counts.calls, lift, references };
}

function markLikelyTargets(fn: Func, start: number, sites: readonly Site[]): void {
  const calls = indirectCallsIn(fn, start);
  for (const [offset, total, ...pairs] of sites) {
    const call = calls.get(offset);
    if (call?.imm.kind !== "indirect") continue;
    const likely = pairs.flatMap((index, at) =>
      at % 2 === 0 && index < 2 ** 32 ? [[index, Math.min(1, pairs[at + 1] / total)] as const] : [],
    );
    fn.setImmediate(call, { ...call.imm, likely });
  }
}
