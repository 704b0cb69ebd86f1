import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const fromRoot = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

export const columns = readFileSync(fromRoot("examples/columns/columns.wasm"));

/** A folder of these files, outside the repository, with a way to run the command line in it. */
export function project(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "reknit test "));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  const run = (args, { input, env } = {}) => {
    const command = [fromRoot("packages/reknit/bin/reknit.js"), ...args];
    const result = spawnSync(process.execPath, command, { cwd: folder, input, env: { ...process.env, ...env } });
    return { status: result.status, bytes: result.stdout, stdout: `${result.stdout}`, stderr: `${result.stderr}` };
  };
  return {
    folder,
    run,
    reknit: (...args) => run(args),
    read: (name) => readFileSync(join(folder, name)),
    list: () => readdirSync(folder).sort(),
  };
}
