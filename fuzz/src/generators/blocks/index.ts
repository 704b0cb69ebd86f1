// Nests over square matrices, as numerical code has them: products, triangles, stencils and recurrences. Most could be
// blocked, and the rest miss by one subscript, one bound or one overlap.
import type { Call } from "../../case/case.js";
import type { Random } from "../../random.js";
import type { Generator } from "../generator.js";
import { drawElement, drawFill } from "../toolkit/elements.js";
import { drawCount, placeExtents } from "../toolkit/inputs.js";
import { Scaffold } from "../toolkit/scaffold.js";
import { ARRAYS, MARGIN, Matrices } from "./matrices.js";
import { planNest } from "./nest.js";

const parameters = [...ARRAYS, "n", "m", "width"];

export const blocks: Generator = {
  name: "blocks",
  weight: 16,
  aims: { "loop-tile": { force: true, tile: 0 } },
  generate(random) {
    const scaffold = new Scaffold(random);
    const element = drawElement(random.part("element"));
    const depth = random.pick([2, 3]);
    const matrices = scaffold.defineRun(parameters, (code) => {
      code.usesOffsets = !random.chance(0.3);
      const own = new Matrices(random.part("matrices"), code, element, depth === 2 ? 17 : 9);
      planNest(random.part("nest"), own, depth)();
      code.return([code.get(own.total)]);
      return own;
    });
    const calls = random.list("calls", 5, 5, (choice, index) => drawCall(choice, matrices, index === 0));
    return { module: scaffold.module, calls, fill: drawFill(random, element) };
  },
};

/** The same, for cache tiles that small matrices have several of. */
export const tiles: Generator = {
  ...blocks,
  name: "tiles",
  weight: 8,
  aims: { "loop-tile": { force: true, tile: 4 } },
};

function drawCall(random: Random, { element, most, fixed }: Matrices, isFirst: boolean): Call {
  const isTame = isFirst || random.chance(0.4);
  const count = (): number => (isFirst ? random.int(most - 3, most) : drawCount(random, most, isTame));
  const [n, m] = [count(), count()];
  const side = Math.min(most, Math.max(1, fixed.n ?? n, fixed.m ?? m));
  const width = fixed.width ?? side + (isTame ? random.int(2 * MARGIN, 2 * MARGIN + 2) : random.int(-2, 2 * MARGIN));
  const reach = (steps: number): number => steps * (Math.abs(width) + 1) * element.bytes;
  const extent = { low: -reach(MARGIN), high: reach(side + random.int(0, MARGIN)) };
  const pointers = placeExtents(
    random,
    ARRAYS.map(() => extent),
    element.bytes,
    isTame,
  );
  return { name: "run", args: [...pointers, n, m, width] };
}
