import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { printable } from "@reknit/ir-core";
import { Failure } from "../failure.js";
import { intoFolder, writeOutputs } from "../files/write-output.js";
import { version } from "../version.js";

const TEMPLATES = ["index.ts", "test/pass.test.ts", "tsconfig.json", "README.md"];
const WORKFLOWS = ".github/workflows";
const PREFIX = "reknit-plugin-";

const read = (path: string): string => readFileSync(new URL(path, import.meta.url), "utf8");

/** Writes a package with a working pass, its tests and a nightly workflow into a new folder, whose name gives the pass's. */
export async function newPlugin(folder: string): Promise<void> {
  const name = basename(folder).replace(new RegExp(`^${PREFIX}`), "");
  if (!/^[a-z][a-z0-9]*(-[a-z0-9]+)*$/.test(name)) {
    throw new Failure(2, `a plugin's name must be lower-case words joined by hyphens, not "${printable(name)}"`);
  }
  if (existsSync(folder)) throw new Failure(2, `${folder} already exists`);
  const files = new Map([
    ["package.json", manifest(name)],
    [".gitignore", "node_modules/\ndist/\nfuzz-out/\n"],
    [`${WORKFLOWS}/nightly.yml`, read("../../assets/plugin/nightly.yml")],
    // A copy fits the version of Reknit that the plugin installs, and needs no access to another repository.
    [`${WORKFLOWS}/fuzz.yml`, read("./fuzz.yml")],
  ]);
  for (const path of TEMPLATES) {
    files.set(path, read(`../../assets/plugin/${path}`).replace(/plugin-name(?!-)/g, name));
  }
  const outputs = [...files].map(([path, content]) => ({ path: join(folder, path), content }));
  await intoFolder(join(folder, "test"), () => intoFolder(join(folder, WORKFLOWS), () => writeOutputs(outputs)));
  process.stdout.write(`Wrote the pass ${name} to ${folder}. There, install its dependencies and run \`npm test\`.\n`);
}

function manifest(name: string): string {
  const ranges = (...names: string[]): object => Object.fromEntries(names.map((each) => [each, `^${version}`]));
  const peers = ["@reknit/analysis", "@reknit/ir-core", "@reknit/transform"];
  const content = {
    name: PREFIX + name,
    version: "0.0.0",
    type: "module",
    source: "./index.ts",
    exports: "./dist/index.js",
    files: ["dist"],
    keywords: ["reknit-plugin"],
    scripts: { test: "node --import reknit/register --test test/*.test.ts", build: "tsc", prepack: "tsc" },
    peerDependencies: ranges(...peers),
    devDependencies: { ...ranges(...peers, "@reknit/fuzz", "reknit"), typescript: "^7.1.0" },
  };
  return `${JSON.stringify(content, null, 2)}\n`;
}
