import { type Func, UnsupportedError } from "@reknit/ir-core";
import type { LoweredBody } from "../lowered-body.js";

export function lowerFunction(_fn: Func, _options: { readonly exceptions: "legacy" | "exnref" }): LoweredBody {
  throw new UnsupportedError("no-lowering", "functions cannot be lowered yet");
}
