import { definePass } from "@reknit/ir-core";
import { cleanUp } from "@reknit/transform";

export default definePass({
  name: "clean-up",
  apiVersion: 1,
  description: "Run every shared clean-up",
  runFunction: (fn) => void cleanUp(fn),
});
