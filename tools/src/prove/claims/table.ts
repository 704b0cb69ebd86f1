// What the columns of the operator table claim. `identity`, `absorbing` and `negated` are proved as the rules that
// they turn into.
import type { Operator } from "@reknit/ir-core";
import type { Claim, Theorem } from "../claim.js";
import { compute, plainOperators, typesOf, widthOf } from "../meaning/operators.js";
import { laneWidth } from "../meaning/vectors.js";
import { any, bv, equal, join, not, resize, slice, split, type Term, variable } from "../terms.js";

/** Of the lanes that an operator gives. One that has none is taken 64 bits at a time. */
const laneOf = ({ type = "v128" }: Operator): number => Math.min(64, laneWidth(type));

/** Each lane is a variable of its own, so that the solver meets each lane's question only once. */
function operand(op: Operator, name: string, width: number): Term {
  if (width < 128) return variable(name, width);
  return join(Array.from({ length: 128 / laneOf(op) }, (_, lane) => variable(`${name}[${lane}]`, laneOf(op))));
}

const operandsOf = (op: Operator): Term[] =>
  typesOf(op).params.map((type, index) => operand(op, "xyz"[index], widthOf(type)));
const apply = (op: Operator, ...args: Term[]): Term => compute(op, args).value;

function same(op: Operator, a: Term, b: Term): Theorem {
  const width = Math.min(a.width, laneOf(op));
  return { premises: [], goals: split(a, width).map((lane, index) => equal(lane, slice(b, index * width, width))) };
}

function swapping(op: Operator, swapped: Operator): Theorem {
  const [x, y] = operandsOf(op);
  return same(op, apply(op, x, y), apply(swapped, y, x));
}

function regrouping(op: Operator): Theorem {
  const [x, y] = operandsOf(op);
  const z = operand(op, "z", x.width);
  return same(op, apply(op, apply(op, x, y), z), apply(op, x, apply(op, y, z)));
}

/** The matcher tries each rule in both orders by `swapped`, and an unused operation that lists no trap is dropped. */
export function lawClaims(): Claim[] {
  return plainOperators().flatMap((op) => {
    const { name, swapped, associative, traps } = op;
    const possible = compute(op, operandsOf(op)).traps;
    const unlisted = possible.flatMap(([kind, when]) => (traps.includes(kind) ? [] : when));
    const trapping = (): Theorem => ({ premises: [], goals: [not(any(unlisted))] });
    return [
      ...(swapped
        ? [{ name: `${name} is ${swapped.name} with its operands swapped`, state: () => swapping(op, swapped) }]
        : []),
      ...(associative ? [{ name: `${name} is associative`, state: () => regrouping(op) }] : []),
      ...(possible.length > 0 ? [{ name: `${name} has no trap that it does not list`, state: trapping }] : []),
    ];
  });
}

/** Each lane of the vector operator is the scalar one, which does not trap. */
export function pairingClaim(scalar: Operator, vector: Operator): Claim {
  const state = (): Theorem => {
    const operands = operandsOf(vector);
    const width = widthOf(typesOf(scalar).params[0]);
    const goals = split(apply(vector, ...operands), width).flatMap((actual, lane) => {
      const args = operands.map((each) =>
        each.width === 128 ? slice(each, lane * width, width) : resize(each, width),
      );
      const { value, traps } = compute(scalar, args);
      const expected = scalar.category === "comparison" ? bv("bvneg", resize(value, width)) : value;
      return [equal(actual, expected), ...traps.map(([, when]) => not(when))];
    });
    return { premises: [], goals };
  };
  return { name: `${scalar.name} in each lane is ${vector.name}`, state };
}

export const pairingClaims = (): Claim[] =>
  plainOperators().flatMap((op) => (op.lanewise === undefined ? [] : pairingClaim(op, op.lanewise)));
