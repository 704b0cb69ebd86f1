import { induction, loops, Polynomial } from "@reknit/analysis";
import { definePass } from "@reknit/ir-core";
import { Expander, emitGuard, splitEdge } from "@reknit/transform";

export default definePass({
  name: "count-trips",
  apiVersion: 1,
  description: "Trap if a loop ends after another number of trips than the induction analysis predicts",
  runFunction(fn, context) {
    const analysis = context.get(induction);
    for (const loop of context.get(loops).innermostFirst()) {
      const exit = loop.exits.find((edge) => analysis.exitCount(edge));
      const count = exit && analysis.exitCount(exit);
      if (exit === undefined || count === undefined || loop.entries.length !== 1) continue;
      const [entry] = loop.entries;
      if (entry.outputs.length > 0) continue;
      const before = fn.before(entry.instruction);
      const applies = emitGuard(before, count.when, { facts: analysis.factsAt(entry.block) });
      const predicted = new Expander(before).expand(count.backEdges, "i32");
      const actual = new Expander(fn.before(exit.instruction)).expand(Polynomial.iteration(loop), "i32");
      const [{ terminator }, trap] = [splitEdge(fn, exit), fn.addBlock()];
      fn.atEnd(trap).unreachable();
      const after = fn.before(terminator);
      const isWrong = after.op("i32.and", [applies, after.op("i32.ne", [actual, predicted])]);
      after.brIf(isWrong, trap, { target: terminator.edges[0].target, args: terminator.edges[0].args });
      fn.remove(terminator);
      return;
    }
  },
});
