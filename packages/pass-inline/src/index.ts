// Inlining. A call that pays is replaced by a copy of its callee, or of the callee's hot part:
//
//   for (…) put(buffer, c);      =>      for (…) {
//                                          if (buffer->used < buffer->size) buffer->data[buffer->used++] = c;
//                                          else put(buffer, c);
//                                        }
//
// The callee itself stays, for its other callers and for the ways that the copy leaves out.
import { definePass } from "@reknit/ir-core";
import { Inliner } from "./inliner.js";
import { options } from "./options.js";

/** The inlining pass. */
export default definePass({
  name: "inline",
  apiVersion: 1,
  description: "Inline the calls that pay, and make hot indirect calls direct",
  options,
  optional: true,
  cacheable: true,
  mayChange: ({ calls }, { goal }) => goal === "speed" && calls.length > 0,
  runFunction(fn, context) {
    if (context.goal === "speed") new Inliner(fn, context).run();
  },
});
