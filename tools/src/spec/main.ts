// npm run spec -- DIR…: sends every module of each `.wast` script through a full rewrite and checks its assertions.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { rewrite } from "./rewrite.js";
import { createBench, runScript } from "./script.js";
import { Tally } from "./tally.js";

/** npm runs a script in the project's root, and says here where it was started. */
const startedIn = process.env.INIT_CWD ?? process.cwd();

function findScripts(argument: string): string[] {
  const path = resolve(startedIn, argument);
  if (!statSync(path).isDirectory()) return [path];
  const names = readdirSync(path, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".wast"));
  if (names.length === 0) throw new Error(`${argument} holds no .wast script`);
  return names.sort().map((name) => join(path, name));
}

async function main(args: readonly string[]): Promise<number> {
  if (args.length === 0) throw new Error("usage: npm run spec -- DIR-OR-SCRIPT…");
  const scripts = args.flatMap(findScripts);
  const bench = await createBench(rewrite);
  const tally = new Tally();
  for (const path of scripts) await runScript(bench, relative(startedIn, path), readFileSync(path, "utf8"), tally);
  console.log(tally.report());
  return tally.failures.length + tally.copied.total > 0 ? 1 : 0;
}

try {
  process.exitCode = await main(process.argv.slice(2));
} catch (error) {
  console.error(`spec: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 2;
}
