// Vectorization: the same operation on neighbouring elements becomes one SIMD operation.
//
//   for (i = 0; i < n; i++)         if (n >= 4, all in bounds, and y not just after x)
//     y[i] += a * x[i];       =>      for (; i + 4 <= n; i += 4) y[i..i+3] += a * x[i..i+3];
//                                   the original loop, from i
import { defineLoopPass } from "@reknit/loops";
import { chooseLanes } from "./loops/choose.js";
import { screen } from "./loops/screen.js";
import { options } from "./options.js";
import { vectorizeStraightLine } from "./straight/index.js";

/** The vectorization pass. */
export default defineLoopPass({
  name: "loop-vectorize",
  apiVersion: 1,
  cacheable: true,
  description: "Turn scalar loops and straight-line code into SIMD, where the module may use it",
  options,
  mayChange: () => true,
  screen,
  runNest: chooseLanes,
  afterLoops: vectorizeStraightLine,
});
