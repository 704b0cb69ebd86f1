import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { printable } from "@reknit/ir-core";
import { Failure } from "../failure.js";
import { holdingSignals } from "../files/hold-signals.js";
import { writing } from "../files/system-error.js";
import { version } from "../version.js";

const TEMPLATES = ["index.js", "test/pass.test.js", "README.md"];
const PREFIX = "reknit-plugin-";

/** Writes a package with a working pass and its tests into a new folder, whose name gives the pass's. */
export function newPlugin(folder: string): void {
  const name = basename(folder).replace(new RegExp(`^${PREFIX}`), "");
  if (!/^[a-z][a-z0-9]*(-[a-z0-9]+)*$/.test(name)) {
    throw new Failure(2, `a plugin's name must be lower-case words joined by hyphens, not "${printable(name)}"`);
  }
  if (existsSync(folder)) throw new Failure(2, `${folder} already exists`);
  const files = new Map([
    ["package.json", manifest(name)],
    [".gitignore", "node_modules/\nfuzz-out/\n"],
  ]);
  for (const path of TEMPLATES) {
    const template = readFileSync(new URL(`../../assets/plugin/${path}`, import.meta.url), "utf8");
    files.set(path, template.replace(/plugin-name(?!-)/g, name));
  }
  holdingSignals(() => writing(folder, () => writeFolder(folder, files)));
  process.stdout.write(`Wrote the pass ${name} to ${folder}. There, install its dependencies and run \`npm test\`.\n`);
}

function manifest(name: string): string {
  const ranges = (...names: string[]): object => Object.fromEntries(names.map((each) => [each, `^${version}`]));
  const peers = ["@reknit/analysis", "@reknit/ir-core", "@reknit/transform"];
  const content = {
    name: PREFIX + name,
    version: "0.0.0",
    type: "module",
    exports: "./index.js",
    files: ["index.js"],
    keywords: ["reknit-plugin"],
    scripts: { test: "node --test" },
    peerDependencies: ranges(...peers),
    devDependencies: ranges(...peers, "@reknit/fuzz", "reknit"),
  };
  return `${JSON.stringify(content, null, 2)}\n`;
}

/** The folder appears whole or not at all. */
function writeFolder(folder: string, files: ReadonlyMap<string, string>): void {
  mkdirSync(dirname(folder), { recursive: true });
  const scratch = mkdtempSync(join(dirname(folder), ".reknit-"));
  try {
    for (const [path, content] of files) {
      const draft = join(scratch, "draft", path);
      mkdirSync(dirname(draft), { recursive: true });
      writeFileSync(draft, content);
    }
    renameSync(join(scratch, "draft"), folder);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
