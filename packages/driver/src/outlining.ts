// Outlining adds functions and globals, so it waits until every function is done, and then goes in the order of their
// indices. What it made of a function can be used again as long as those additions get the same indices.
import { type Func, InvariantError, type Module, type Signature, type ValueType } from "@reknit/ir-core";
import type { FunctionCache } from "./cache/function-cache.js";
import type { Outcome } from "./optimization.js";
import { addPlaceholder } from "./placeholder.js";
import type { Additions, Optimized } from "./stage-run.js";

/** What outlining made of one function, as plain data. */
export interface Outlined {
  /** How many the module had before. */
  readonly before: Additions;
  readonly functions: readonly { readonly name: string | undefined; readonly type: Signature }[];
  readonly globals: readonly ValueType[];
  /** Of the function itself, and of those that were added. */
  readonly outcomes: readonly Outcome[];
}

interface Steps {
  /** The IR that the outcome was lowered from. */
  resultOf(outcome: Outcome): Optimized;
  outline(result: Optimized): { readonly rest: Optimized; readonly added: readonly Func[] };
  lower(result: Optimized): Outcome;
}

/** Gives the outcomes, which must be in order, with those that wait for outlining replaced by what it makes. */
export function outlineAll(
  module: Module,
  outcomes: readonly Outcome[],
  cache: FunctionCache | undefined,
  steps: Steps,
): Outcome[] {
  const counts = (): Additions => ({ functions: module.functions.length, globals: module.globals.length });
  let next = counts();
  // Passes must not see the additions, so all IR is made first.
  const plans = outcomes.map((outcome): (() => readonly Outcome[]) => {
    const { outlining } = outcome;
    if (outlining === undefined) return () => [outcome];
    const [kept, { functions, globals }] = [cache?.outlinedOf(outcome), next];
    next = { functions: functions + outlining.functions, globals: globals + outlining.globals };
    if (kept?.before.functions === functions && kept.before.globals === globals) return () => replay(module, kept);
    const result = steps.resultOf(outcome);
    return () => {
      const before = counts();
      const { rest, added } = steps.outline(result);
      const parts = added.map((fn): Optimized => ({ fn, changed: true, remarks: [], grants: [] }));
      const made = [rest, ...parts].map(steps.lower);
      cache?.keepOutlined(outcome, {
        before,
        functions: added.map(({ handle: { name, type } }) => ({
          name,
          type: { params: type.params, results: type.results },
        })),
        globals: module.globals.slice(before.globals).map(({ type }) => type),
        outcomes: made,
      });
      return made;
    };
  });
  return plans.flatMap((plan) => plan());
}

function replay(module: Module, { before, functions, globals, outcomes }: Outlined): readonly Outcome[] {
  if (module.functions.length !== before.functions || module.globals.length !== before.globals) {
    throw new InvariantError("outlining added other entities than its trial did");
  }
  for (const type of globals) module.addGlobal({ type, mutable: true, init: 0 });
  for (const fields of functions) addPlaceholder(module, fields);
  return outcomes;
}
