// Finds the order of the loops around a kernel's block, and the tiles that keep its data in the cache.
import { type Dimension, Refusal } from "@reknit/loops";
import { type Blocking, reordered } from "./blocking.js";
import { type Choice, check, guess } from "./judge.js";
import type { Kernel } from "./kernels.js";
import type { Context } from "./options.js";

const SIZES = [16, 64, 256];
const MAX_CHECKS = 3;
/** The share of the price that another order, and then tiles, must come below. */
const MAX_PRICE = { order: 0.97, tiles: 0.93 };

export function fitToCaches(kernel: Kernel, choice: Choice, context: Context): Choice {
  const own = choice.blocking.order.filter((each) => kernel.dimensions.includes(each));
  // The two loops around the innermost decide which operand stays in the cache.
  const orders = own.length < 3 ? [own] : [own, own.toSpliced(-3, 2, ...own.slice(-3, -1).reverse())];
  const plain = orders.map((order) => reordered(choice.blocking, order));
  const { tile } = context.options;
  const tiled = plain.flatMap((each, at) => tilings(each, orders[at], tile > 0 ? [tile] : SIZES, context));
  const better = cheapest(plain.slice(1), MAX_PRICE.order * choice.price, context) ?? choice;
  return cheapest(tiled, tile > 0 ? Infinity : MAX_PRICE.tiles * better.price, context) ?? better;
}

/** Tiles of the innermost loop, of the one around it, or of both. Their loops go outside the loops that are not cut. */
function tilings(
  blocking: Blocking,
  order: readonly Dimension[],
  sizes: readonly number[],
  context: Context,
): Blocking[] {
  const cuts = (dimension: Dimension): [Dimension, number][] =>
    sizes.filter((size) => 2 * size <= context.tripsOf(dimension)).map((size) => [dimension, size]);
  const [outer, inner] = order.slice(-2).map(cuts);
  const ways = [
    ...inner.map((each) => [each]),
    ...outer.flatMap((first) => [[first], ...inner.map((second) => [first, second])]),
  ];
  return ways.map((way) => ({
    ...blocking,
    tiles: new Map([...blocking.tiles, ...way]),
    band: new Set([...blocking.band, ...order.slice(-3)]),
  }));
}

function cheapest(blockings: readonly Blocking[], limit: number, context: Context): Choice | undefined {
  const ranked = blockings
    .map((blocking) => ({ blocking, price: guess(blocking, context) }))
    .filter(({ price }) => price < limit)
    .sort((a, b) => a.price - b.price);
  const refused = new Set<string>();
  for (const { blocking } of ranked) {
    const key = blocking.order.map((each) => `${each.path.length} ${blocking.tiles.has(each)}`).join();
    if (refused.has(key) || refused.size === MAX_CHECKS) continue;
    const choice = check(blocking, context);
    if (!(choice instanceof Refusal) && choice.price < limit) return choice;
    refused.add(key);
  }
  return undefined;
}
