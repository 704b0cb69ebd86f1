// Puts a price on blockings: their cycles, and a little for their code.
import { type Checked, type Estimate, Refusal, type Schedule, statementsIn } from "@reknit/loops";
import { type Blocking, SINGLE, scheduleOf, widthOf } from "./blocking.js";
import type { Context } from "./options.js";

/** Code of this size has to be twice as fast as none. */
const DOUBLING_BYTES = 15_000;
const MAX_BYTES = 12_000;

/** A blocking that is known to be legal. */
export interface Choice {
  readonly blocking: Blocking;
  readonly schedule: Schedule;
  readonly checked: Checked;
  readonly price: number;
}

function priceOf({ cycles, bytes }: Estimate, blocking: Blocking, context: Context): number {
  if (bytes > MAX_BYTES) return Infinity;
  return context.options.force ? arbitraryPrice(blocking, context) : cycles * (1 + bytes / DOUBLING_BYTES);
}

/** From 1 to 2. Tests should meet every legal blocking, and not only those that today's cost model likes. */
function arbitraryPrice({ order, sides, tiles }: Blocking, { original }: Context): number {
  const numbers = [
    ...statementsIn(original).flatMap(({ references }) => references.map(({ position, op }) => position + op.id)),
    ...order.flatMap((each) => [each.path.length, tiles.get(each) ?? 0, ...Object.values(sides.get(each) ?? SINGLE)]),
  ];
  const hash = numbers.reduce((sum, each) => Math.imul(sum ^ (sum >>> 15) ^ each, 0x9e3779b1), 1);
  // Large blocks would leave small nests to the remainders.
  return (
    1 + ((hash >>> 0) / 2 ** 32 + order.filter((each) => widthOf({ sides }, each) > 8).length) / (1 + order.length)
  );
}

/** Quick, and hopeful. */
export function guess(blocking: Blocking, context: Context): number {
  if (context.options.force) return arbitraryPrice(blocking, context);
  return priceOf(context.estimate(scheduleOf(context.original, blocking)), blocking, context);
}

export function check(blocking: Blocking, context: Context): Choice | Refusal {
  const schedule = scheduleOf(context.original, blocking);
  const checked = context.check(schedule);
  return checked instanceof Refusal
    ? checked
    : { blocking, schedule, checked, price: priceOf(checked, blocking, context) };
}
