// The other ways to spell a comparison. Optimizers pick among them by which operand was computed first.
import { type Operator, type OperatorName, operators } from "@reknit/ir-core";

function relatives(types: RegExp, relations: Readonly<Record<string, string>>): Map<Operator | undefined, Operator> {
  const pairs = Object.values(operators).flatMap((op): [Operator, Operator][] => {
    const [, type, relation, sign] = /^(\w+)\.(ne|[lg][te])(_[su]|)$/.exec(op.name) ?? [];
    const isRelated = relation in relations && types.test(type);
    return isRelated ? [[op, operators[`${type}.${relations[relation]}${sign}` as OperatorName]]] : [];
  });
  return new Map(pairs);
}

const mirrors = relatives(/^[if](32|64)$/, { lt: "gt", gt: "lt", le: "ge", ge: "le" });
const opposites = relatives(/^i(32|64)$/, { ne: "eq", ge: "lt", le: "gt" });

/** The operator that gives the same with its operands swapped. */
export const mirrorOf = (op: Operator | undefined): Operator | undefined => mirrors.get(op);

/** For a comparison that stands for the negation of another: that other, so that copies agree whichever arm came first. */
export const oppositeOf = (op: Operator | undefined): Operator | undefined => opposites.get(op);
