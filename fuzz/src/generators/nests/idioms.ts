// Which of the things that real programs do a nest has, and what that means for its loops and its parameters.
import type { Random } from "../../random.js";
import { iteratorKinds } from "../toolkit/iterators.js";
import { drawLoopShape } from "../toolkit/loops.js";
import { computedTies, drawLevels, type PlannedLoop } from "./levels.js";
import { limits } from "./limits.js";
import { type VectorKind, vectorKinds } from "./push.js";
import { arrayName } from "./sizes.js";

export interface Idioms {
  /** The idioms are all that stands in the way of a new order, and any wrong order shows. */
  readonly isPlain?: boolean;
  /** Most arrays are tables of rows. */
  readonly rows?: boolean;
  readonly iterators?: boolean;
  readonly limits?: boolean;
  readonly push?: VectorKind;
  /** Indices are `i64`, and arrays are Go's slices. With `high-bits`, an index may not fit 32 bits. */
  readonly wide?: "plain" | "high-bits";
  readonly twoTrips?: boolean;
  /** Five to ten loops, each with a size of its own, over dense arrays. */
  readonly deep?: boolean;
  /** Present if there are many. */
  readonly arrayCount?: number;
}

export function drawIdioms(random: Random): Idioms {
  const main = random.weighted([
    [8, "rows"],
    [5, "iterators"],
    [4, "limits"],
    [4, "push"],
    [3, "wide"],
    [2, "twoTrips"],
    [2, "deep"],
    [1.5, "many"],
  ]);
  const isPlain = !random.chance(0.45);
  if (main === "deep") return { isPlain, deep: true };
  if (main === "many") return { isPlain, arrayCount: random.int(4, 28) };
  const has = (idiom: typeof main, share: number): boolean => main === idiom || random.chance(isPlain ? 0 : share);
  const isWide = main !== "iterators" && main !== "twoTrips" && has("wide", 0.08);
  return {
    isPlain,
    rows: has("rows", 0.2),
    iterators: !isWide && has("iterators", 0.08),
    limits: has("limits", 0.1),
    push: has("push", 0.08) ? random.pick(vectorKinds) : undefined,
    wide: isWide ? random.pick(["plain", "plain", "high-bits"]) : undefined,
    twoTrips: main === "twoTrips",
  };
}

export const dimensionName = (level: number): string => `size${level}`;

export function parametersOf(idioms: Idioms, depth: number): string[] {
  return [
    ...Array.from({ length: idioms.arrayCount ?? 3 }, (_, array) => arrayName(array)),
    ...["n", "m", "width", "k"],
    ...(idioms.iterators || idioms.limits ? ["length", "cap"] : []),
    ...(idioms.wide === "high-bits" ? ["high"] : []),
    ...Array.from({ length: idioms.deep ? depth : 0 }, (_, level) => dimensionName(level)),
  ];
}

const RECTANGULAR = { from: 0, step: 1, tie: "none", tieOffset: 0 } as const;

function drawPlainLevels(random: Random): PlannedLoop[] {
  return ["n", "m"].map((count) => ({
    ...RECTANGULAR,
    shape: drawLoopShape(random.part(count)),
    count,
    control: "none",
  }));
}

export function drawIdiomLevels(random: Random, idioms: Idioms): PlannedLoop[] {
  if (idioms.deep) {
    return random.list("levels", 5, 10, (choice, level) => ({
      ...RECTANGULAR,
      shape: drawLoopShape(choice.part("shape")),
      count: choice.chance(0.06) ? 2 : dimensionName(level),
      tie: level > 0 && choice.chance(0.03) ? "ends-at" : "none",
      tieOffset: 1,
      control: "none",
    }));
  }
  const levels = idioms.isPlain ? drawPlainLevels(random.part("levels")) : drawLevels(random.part("levels"));
  const change = (
    name: string,
    preferred: number,
    edit: (choice: Random, old: PlannedLoop, at: number) => PlannedLoop,
  ): void => {
    const choice = random.part(name);
    const at = choice.chance(idioms.isPlain ? 0 : 0.25) ? choice.int(0, levels.length - 1) : preferred;
    levels[at] = edit(choice, levels[at], at);
  };
  const innermost = levels.length - 1;
  if (idioms.rows && random.chance(0.2)) {
    change("downwards", innermost, (_, old) => ({ ...old, shape: { ...old.shape, isDescending: true } }));
  }
  if (idioms.arrayCount) {
    levels.splice(2);
    return levels.map((level) => ({ ...level, shape: { ...level.shape, unroll: 1 } }));
  }
  for (const preferred of idioms.limits ? [innermost, 0].slice(0, random.int(1, 2)) : []) {
    change("limit", preferred, (choice, old, at) =>
      at > 0 && choice.chance(0.6)
        ? { ...old, tie: choice.pick(computedTies) }
        : { ...old, limit: choice.pick(limits) },
    );
  }
  if (idioms.iterators) {
    change("iterator", innermost, (choice, old) => ({ ...old, ...RECTANGULAR, iterator: choice.pick(iteratorKinds) }));
  }
  if (idioms.twoTrips) {
    change("two trips", 0, (choice, { shape, control }) => ({
      ...RECTANGULAR,
      control,
      from: choice.pick([0, 0, 0, 0, 0, 0, 1, "k"]),
      count: 2,
      shape: {
        ...shape,
        form: "bottom",
        unroll: 1,
        isDescending: choice.chance(0.05),
        ending: choice.pick(["was-zero", "was-zero-then-one"]),
      },
    }));
  }
  return levels;
}
