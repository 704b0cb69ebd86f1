import { arithmeticRules } from "./arithmetic.js";
import { comparisonRules } from "./comparisons.js";
import type { RewriteRule } from "./rule.js";
import { widthRules } from "./widths.js";

/** Every rule of the algebra. Of those that match and pay, the first applies. */
export function rewriteRules(): RewriteRule[] {
  return [...arithmeticRules(), ...comparisonRules(), ...widthRules()];
}
