// Loop interchange: a nest that walks memory in long strides is rebuilt to walk it in order.
//
//   for (j = 0; j < cols; j++) {            if (in bounds, and mean apart from m) {
//     sum = 0;                                for (j…) mean[j] = 0;
//     for (i = 0; i < rows; i++)     =>       for (i…) for (j…) mean[j] += m[i * cols + j];
//       sum += m[i * cols + j];               for (j…) mean[j] /= rows;
//     mean[j] = sum / rows;                 } else {
//   }                                         the original nest
//                                           }
//
// The original uses one element of each cache line that it fetches, and the new nest all of them.
import { defineLoopPass } from "@reknit/loops";
import { chooseOrder } from "./choose.js";
import { options } from "./options.js";
import { screen } from "./screen/screen.js";

/** Reorders loop nests so that they walk memory in order, behind one run-time guard each. */
export default defineLoopPass({
  name: "loop-interchange",
  apiVersion: 1,
  cacheable: true,
  description: "Reorder loop nests so that they walk memory in order",
  options,
  mayChange: ({ loopDepth }) => loopDepth >= 2,
  screen: (loop, fn, { force }) => loop.children.length > 0 && (force || screen(fn, loop)),
  runNest: chooseOrder,
});
