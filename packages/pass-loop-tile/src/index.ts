// Loop tiling: a nest is cut into blocks whose data stays in registers, and into tiles whose data stays in the cache.
//
//   for (i…) for (j…) {                    for (i += 3) for (j += 12) {
//     sum = 0;                               sum[3][12] = 0;                         nine vectors
//     for (k…)                     =>        for (k…)
//       sum += a[i][k] * b[k][j];              sum[…][…] += a[i…][k] * b[k][j…];     six loads
//     c[i][j] = sum;                         c[i…][j…] = sum;
//   }                                      }
//
// Each element's operations keep their order, so floats come out the same.
import { defineLoopPass } from "@reknit/loops";
import { chooseBlocking } from "./choose.js";
import { options } from "./options.js";
import { screen } from "./screen.js";

/** Blocks loop nests for registers and caches, behind one run-time guard each. */
export default defineLoopPass({
  name: "loop-tile",
  apiVersion: 1,
  cacheable: true,
  description: "Block loop nests for registers and caches",
  options,
  mayChange: ({ loopDepth }) => loopDepth >= 2,
  screen: (loop, fn, { force }) => loop.children.length > 0 && (force || screen(fn, loop)),
  runNest: chooseBlocking,
});
