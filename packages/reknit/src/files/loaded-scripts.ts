import type { BigIntStats } from "node:fs";
import { extname, isAbsolute } from "node:path";
import { fileURLToPath } from "node:url";

/** Spares most runs the cost of `loadedScripts`. A file with several names may be a script under another. */
export function mayBeScript(path: string, { nlink }: BigIntStats): boolean {
  return nlink > 1n || /^(\.[cm]?[jt]s)?$/i.test(extname(path));
}

/** The files of all code loaded so far. Only the engine knows what a config or a plugin went on to import. */
export function loadedScripts(): string[] {
  const session = new (process.getBuiltinModule("node:inspector").Session)();
  const urls: string[] = [];
  session.connect();
  session.on("Debugger.scriptParsed", ({ params }) => urls.push(params.url));
  session.post("Debugger.enable");
  session.disconnect();
  return urls.map((url) => (url.startsWith("file:") ? fileURLToPath(url) : url)).filter(isAbsolute);
}
