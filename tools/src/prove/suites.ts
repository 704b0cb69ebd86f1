import { rewriteRules } from "@reknit/transform";
import type { Claim } from "./claim.js";
import { foldClaims } from "./claims/folds.js";
import { guardClaims } from "./claims/guards.js";
import { idiomClaims, operatorKernelClaims } from "./claims/idioms.js";
import { rangeClaims } from "./claims/ranges.js";
import { ruleClaim } from "./claims/rules.js";
import { lawClaims, pairingClaims } from "./claims/table.js";

export interface Suite {
  readonly name: string;
  /** Whether a claim that is beyond the solver fails the run. It is listed either way. */
  readonly isRequired: boolean;
  claims(isQuick: boolean): Claim[];
}

export const suites: readonly Suite[] = [
  { name: "rules", isRequired: true, claims: () => rewriteRules().map(ruleClaim) },
  { name: "laws", isRequired: true, claims: lawClaims },
  { name: "pairings", isRequired: true, claims: pairingClaims },
  { name: "idioms", isRequired: true, claims: idiomClaims },
  { name: "folds", isRequired: false, claims: (isQuick) => (isQuick ? [] : foldClaims()) },
  { name: "kernels", isRequired: false, claims: (isQuick) => (isQuick ? [] : operatorKernelClaims()) },
  { name: "ranges", isRequired: false, claims: (isQuick) => (isQuick ? [] : rangeClaims(10)) },
  { name: "guards", isRequired: false, claims: (isQuick) => guardClaims(isQuick ? 12 : 200) },
];
