import type { PassFactory } from "@reknit/ir-core";
import type { StoredCase } from "../case/case.js";
import { formatCaseFile } from "../case/format.js";
import { loadEngines } from "../check/engines.js";
import { examine, type Failing, revive } from "../check/examine.js";
import { type Fault, signatureOf } from "../check/fault.js";
import { countInstructions, reduce } from "./reduce.js";

/** A failing case, as small as it could be made. */
export interface Reduced {
  readonly fault: Fault;
  /** The instructions before and after, constants aside. */
  readonly sizes: readonly [number, number];
  /** The text of its reproducer. */
  readonly text: string;
}

/** How `reduceCase` runs. */
export interface ReduceCaseOptions {
  /** Those that the case's pipeline names. */
  readonly passes: readonly PassFactory[];
  /** When to settle for the best so far. */
  readonly seconds?: number;
  /** The command that the reproducer gives for replaying it. */
  readonly replay?: string;
  /** Called with the reproducer's text each time that it gets smaller. */
  onProgress?(text: string): void;
}

/** Shrinks a case for as long as it fails in the same way. Gives undefined if it does not fail. */
export async function reduceCase(stored: StoredCase, options: ReduceCaseOptions): Promise<Reduced | undefined> {
  const { passes, seconds = Infinity, replay, onProgress } = options;
  const deadline = performance.now() + 1000 * seconds;
  const factories = new Map(passes.map((factory) => [factory.definition.name, factory]));
  const bench = { engines: await loadEngines(stored.checks), passes: factories };
  const failing = examine(bench, revive(stored));
  if (failing === undefined) return undefined;
  const format = (best: Failing): string =>
    formatCaseFile(best, [signatureOf(best.fault), best.fault.message, ...(replay ? [`replay: ${replay}`] : [])]);
  const best = reduce(bench, failing, {
    shouldStop: () => performance.now() > deadline,
    onProgress: (smaller) => onProgress?.(format(smaller)),
  });
  const sizes = [countInstructions(stored.rir), countInstructions(best.case.rir)] as const;
  return { fault: best.fault, sizes, text: format(best) };
}
