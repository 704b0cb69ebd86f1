// Helpers for using the packages as someone outside the repository does.
import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll } from "vitest";
import { repositoryRoot } from "../dist/packages.js";

export const columns = join(repositoryRoot, "examples/columns/columns.wasm");

export function emptyFolder() {
  const folder = mkdtempSync(join(tmpdir(), "reknit-outside-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }), 120_000);
  return folder;
}

// What npm tells a script of this project must not reach the npm of another.
const inherited = Object.entries(process.env).filter(
  ([name]) => !/^npm_(package|lifecycle|config_(local_prefix|loglevel))|^INIT_CWD$/.test(name),
);

/** Runs a script, stopping at the first command that fails, and gives what it printed. */
export async function shell(cwd, script) {
  const env = {
    ...Object.fromEntries(inherited),
    REKNIT: repositoryRoot,
    npm_config_audit: "false",
    npm_config_fund: "false",
  };
  try {
    const { stdout } = await promisify(execFile)("bash", ["-euo", "pipefail", "-c", script], { cwd, env });
    return stdout;
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`);
  }
}

export function codeBlocks(markdown, language) {
  return [...markdown.matchAll(/^```(\w*)\n([\s\S]*?)^```/gm)]
    .filter((match) => match[1] === language)
    .map((match) => match[2]);
}

/** The commands under a heading of the page of recipes. */
export function recipeFor(heading) {
  const sections = readFileSync(join(repositoryRoot, "docs/recipes.md"), "utf8").split(/^## /m);
  return codeBlocks(
    sections.find((section) => section.startsWith(heading)),
    "sh",
  )[0];
}

/** Runs a script where `npx` finds the checkout's `reknit` and `asc`. */
export function followRecipe(folder, script) {
  return shell(folder, `ln -s "$REKNIT/tools/node_modules" node_modules\n${script}`);
}

/** What an example says that it prints: the comment after each `console.log`. */
export function promisedOutput(example) {
  return [...example.matchAll(/console\.log\(.*\); \/\/ (.*)/g)].map((match) => match[1]);
}
