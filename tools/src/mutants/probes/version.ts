import { loops } from "@reknit/analysis";
import { definePass } from "@reknit/ir-core";
import { versionRegion } from "@reknit/transform";

export default definePass({
  name: "version",
  apiVersion: 1,
  description: "Copy a loop behind a test of an argument's lowest bit",
  runFunction(fn, context) {
    const [loop] = context.get(loops).innermostFirst();
    const argument = fn.entry.params.findLast(({ type }) => type === "i32");
    if (loop && argument) versionRegion(fn, loop, (cursor) => cursor.op("i32.and", [argument, cursor.i32(1)]));
  },
});
