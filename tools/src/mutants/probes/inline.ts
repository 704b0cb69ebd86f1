import { definePass } from "@reknit/ir-core";
import { calleeOf, inlineCall } from "@reknit/transform";

export default definePass({
  name: "inline",
  apiVersion: 1,
  description: "Inline every direct call, one level deep",
  runFunction(fn) {
    for (const call of fn.blocks().flatMap((block) => block.instructions().reverse())) {
      const callee = calleeOf(fn, call);
      if (callee !== undefined) inlineCall(fn, call, callee);
    }
  },
});
