// Jump threading. A jump that knows which way the next branch will go is sent straight there:
//
//   loop {                                    a();
//     switch (pc) {                           do {
//       case 0: a(); pc = 1; continue;   =>     b();
//       case 1: b(); pc = c ? 1 : 2; continue;  } while (c);
//       case 2: return;                       return;
//   } }
//
// Every other value of `pc` on entry still works, and the result has natural loops only.
import { definePass, type Func } from "@reknit/ir-core";
import { decideByResults, weighFailures } from "./fixed-results.js";
import { testLikelyCases } from "./likely-case.js";
import { type Context, options } from "./options.js";
import { threadBranches } from "./thread-branches.js";
import { threadDispatchers } from "./thread-dispatchers.js";
import { tidy } from "./tidy.js";

/** The jump threading pass. */
export default definePass({
  name: "jump-threading",
  apiVersion: 1,
  description: "Send each jump past the branches and dispatchers whose way it knows",
  options,
  optional: true,
  cacheable: true,
  mayChange: ({ choiceCount }) => choiceCount > 0,
  runFunction(fn, context) {
    if (context.goal === "speed" || context.options.force) threadJumps(fn, context);
    else threadJumpsIfSmaller(fn, context);
  },
});

function threadJumps(fn: Func, context: Context): void {
  const calls = decideByResults(fn, context);
  const weigh = (): void => weighFailures(fn, context.goal === "speed" ? calls : []);
  const hadDispatcher = context.options.dispatchers && threadDispatchers(fn, context, weigh);
  if (!hadDispatcher && context.goal === "speed") testLikelyCases(fn, context, new Set());
  if (calls.length > 0 && !hadDispatcher) tidy(fn);
  weigh();
  threadBranches(fn, context);
}

function threadJumpsIfSmaller(fn: Func, context: Context): void {
  const before = context.encodedSize();
  const { revision } = fn;
  context.attempt(() => {
    threadJumps(fn, context);
    return fn.revision !== revision && context.encodedSize() < before;
  });
}
