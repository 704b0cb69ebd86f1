// The innermost loops of a nest, which take its time.
import type { Dimension, Nest, Statement } from "@reknit/loops";
import type { Context } from "./options.js";

/** A block spans no more than the innermost few loops. */
const MAX_DIMENSIONS = 4;
const MAX_KERNELS = 4;
/** Of the busiest kernel's iterations. */
const MIN_SHARE = 1 / 20;

export interface Kernel {
  /** Outermost first. */
  readonly dimensions: readonly Dimension[];
  /** The other innermost loops in the same loop. */
  readonly neighbours: readonly Dimension[];
  readonly statements: readonly Statement[];
  readonly iterations: number;
  /** As many as fill a vector with its widest elements. */
  readonly lanes: number;
}

/** The busiest first. */
export function kernelsOf({ dimensions, statements }: Nest, context: Context): Kernel[] {
  const innermost = dimensions.filter((own) => !dimensions.some(({ path }) => path.at(-2) === own));
  const kernels = innermost.map(({ path }): Kernel => {
    const own = statements.filter((each) => each.dimensions.at(-1) === path.at(-1));
    const sizes = own.flatMap(({ references }) => references.map(({ op }) => op.accessBytes));
    return {
      dimensions: path.slice(-MAX_DIMENSIONS),
      neighbours: innermost.filter((each) => each !== path.at(-1) && each.path.at(-2) === path.at(-2)),
      statements: own,
      iterations: path.reduce((product, each) => product * context.tripsOf(each), 1),
      lanes: Math.min(8, 16 / Math.max(1, ...sizes)),
    };
  });
  const most = Math.max(...kernels.map(({ iterations }) => iterations));
  return kernels
    .filter((each) => each.statements.length > 0 && each.dimensions.length > 1 && each.iterations >= MIN_SHARE * most)
    .sort((a, b) => b.iterations - a.iterations)
    .slice(0, MAX_KERNELS);
}
