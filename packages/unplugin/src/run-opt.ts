// Each module gets a process of its own. The bundler's stays responsive and free of Reknit's module hooks, and a
// watched build sees the config and the plugins as they are now.
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtemp, readdir, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, parse, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { moveSources } from "reknit";

/** A source map or a file of DWARF, which belongs beside its module under this name. */
export interface Companion {
  readonly name: string;
  /** A source map is text, and finds its sources from the project's folder. */
  readonly content: Buffer | string;
}

export interface Optimized {
  readonly bytes: Buffer;
  readonly companions: readonly Companion[];
  readonly summary: string;
  readonly warnings: string;
}

export function shortHash(...parts: readonly (Uint8Array | string)[]): string {
  const hash = createHash("sha256");
  for (const part of parts) hash.update(part);
  return hash.digest("hex").slice(0, 16);
}

/** Runs `reknit opt` in the folder `root`. */
export async function runOpt(root: string, path: string, flags: readonly string[]): Promise<Optimized> {
  // A module names its companions after its own file. No module holds its own hash, so that marks where it does.
  const mark = shortHash(await readFile(path));
  const scratch = await mkdtemp(join(tmpdir(), "reknit-"));
  try {
    const output = `${parse(path).name}-${mark}.wasm`;
    const input = relative(root, path);
    const { stdout, stderr } = await reknit(root, ["opt", ...flags, "-o", join(scratch, output), "--", input]);
    const bytes = await readFile(join(scratch, output));
    const companions: Companion[] = [];
    for (const name of (await readdir(scratch)).filter((name) => name !== output).sort()) {
      const content = await readFile(join(scratch, name));
      companions.push({ name, content: name.endsWith(".map") ? moveSources(`${content}`, scratch, root) : content });
    }
    // The bundler hashes the module's links, so the companions' names must be final, and follow their content, by now.
    const hash = shortHash(bytes, ...companions.map(({ content }) => content));
    return {
      bytes: overwrite(bytes, mark, hash),
      companions: companions.map(({ name, content }) => ({
        name: name.replace(mark, hash),
        content: typeof content === "string" ? content : overwrite(content, mark, hash),
      })),
      summary: stdout.replaceAll(scratch + sep, "").replaceAll(mark, hash),
      warnings: stderr.replace(/^warning: /gm, ""),
    };
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

/** Both texts have one length, so no offset moves. */
function overwrite(bytes: Buffer, old: string, text: string): Buffer {
  for (let at = bytes.indexOf(old); at >= 0; at = bytes.indexOf(old, at + old.length)) bytes.write(text, at);
  return bytes;
}

function reknit(cwd: string, args: readonly string[]): Promise<{ stdout: string; stderr: string }> {
  const program = fileURLToPath(new URL("../bin/reknit.js", import.meta.resolve("reknit")));
  return new Promise((resolve, reject) => {
    execFile(process.execPath, [program, ...args], { cwd, maxBuffer: Infinity }, (error, stdout, stderr) => {
      if (error === null) resolve({ stdout, stderr });
      else
        reject(new Error(`cannot optimize ${args.at(-1)}: ${stderr.replace(/^error: /m, "").trim() || error.message}`));
    });
  });
}
