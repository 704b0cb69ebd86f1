import { inspectDebugInfo } from "@reknit/debug-info";
import { findCoreModules } from "@reknit/source-wasm";

/** The bytes of a module or a component that its debug sections take, and the others. */
export function sizesOf(file: Uint8Array): { readonly debug: number; readonly rest: number } {
  const modules = findCoreModules(file)?.map(({ bytes }) => bytes) ?? [file];
  const debug = modules.reduce((sum, bytes) => sum + (inspectDebugInfo(bytes)?.size ?? 0), 0);
  return { debug, rest: file.length - debug };
}
