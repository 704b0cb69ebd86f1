// The claim of a rewrite rule, read from the very object that `simplify` applies.
import type { RewriteRule, RuleExpression } from "@reknit/transform";
import type { Claim, Theorem } from "../claim.js";
import { Execution } from "../meaning/execution.js";
import { constantTerm, Inexpressible, widthOf } from "../meaning/operators.js";
import { flag } from "../meaning/vectors.js";
import { all, call, equal, isNonzero, literal, type Term, variable } from "../terms.js";

export const ruleClaim = (rule: RewriteRule): Claim => ({
  name: rule.isCondition ? `${rule.text}, as a condition` : rule.text,
  state: () => stateRule(rule),
});

/** In the order of their slots, which is that of their first mention. */
export const variableNames = (text: string): string[] => [...new Set(text.match(/(?<= )#?[a-z]\w*(?=[ )])/g))];

function stateRule({ text, match, result, when, isCondition }: RewriteRule): Theorem {
  const names = variableNames(text.split(" => ")[0]);
  const variables: Term[] = [];
  // A rule has one address. Whatever it is, all that matters is the bytes from there on, and how many are in bounds.
  const memory = { contents: variable("memory", 128), size: variable("bytes in bounds", 8) };
  let addressSlot: number | undefined;
  const termsOf = (part: RuleExpression, execution: Execution): Term[] => {
    if (part.kind === "literal") return [constantTerm(part.constant)];
    if (part.kind === "operation") {
      return execution.step(
        part.op,
        part.args.flatMap((arg) => termsOf(arg, execution)),
      );
    }
    if (part.type === undefined) {
      addressSlot ??= part.slot;
      if (addressSlot !== part.slot) throw new Inexpressible("it has two addresses");
      return [literal(0, 32)];
    }
    variables[part.slot] ??= variable(names[part.slot], widthOf(part.type));
    return [variables[part.slot]];
  };

  const [before, after, tests] = [new Execution(memory), new Execution(memory), new Execution(memory)];
  const [[old], [made]] = [termsOf(match, before), termsOf(result, after)];
  const conditions = when.map((condition) => isNonzero(termsOf(condition, tests)[0]));
  const seen = (value: Term): Term => (isCondition ? flag(isNonzero(value)) : value);
  const [expected, actual] = old === undefined ? [before.contents, after.contents] : [seen(old), seen(made)];
  const same = equal(expected, actual);
  return {
    premises: [...conditions, ...tests.survival],
    goals: [equal(before.trap, after.trap), old === undefined ? same : call("=>", all(before.survival), same)],
    shown: { before: expected, after: actual, "trap before": before.trap, "trap after": after.trap },
  };
}
