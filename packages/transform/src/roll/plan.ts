// A repeat's plan is no part of the public API, so its types come from the build of `@reknit/analysis`, not its entry.
import type { Repeat } from "@reknit/analysis";
import type { Expression, LoopPlan } from "../../../analysis/dist/repeats/template.js";

export type { Expression, LoopPlan };

export const planOf = (repeat: Repeat): LoopPlan => (repeat as Repeat & { readonly plan: LoopPlan }).plan;
