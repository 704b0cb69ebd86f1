import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { publishedPackages, repositoryRoot } from "../dist/packages.js";
import { columns, emptyFolder, shell } from "./outside.ts";

const folder = emptyFolder();
const dependenciesOf = (path) => JSON.parse(readFileSync(join(path, "package.json"), "utf8")).dependencies ?? {};

test("the root package depends on all that the command line needs from npm", () => {
  const packages = publishedPackages().filter(({ name }) => name !== "@reknit/unplugin");
  const needed = packages.flatMap((each) => Object.entries(dependenciesOf(each.folder)));
  expect(dependenciesOf(repositoryRoot)).toEqual(
    Object.fromEntries(needed.filter(([, range]) => !range.startsWith("workspace:"))),
  );
});

test("installing from git gives a command line that optimizes, runs and loads a plugin", async () => {
  const output = await shell(
    folder,
    `git init -q --bare source.git
    snapshot=(git --git-dir "$PWD/source.git" --work-tree "$REKNIT" -c user.name=test -c user.email=test@example.com)
    "\${snapshot[@]}" add -A && "\${snapshot[@]}" commit -q --no-gpg-sign -m "The working tree"
    npm init -y && npm install --allow-git=all "git+file://$PWD/source.git"
    cp "$REKNIT/examples/hoist/dist/index.js" hoist.mjs
    npx reknit opt "${columns}" -o out.wasm --plugin hoist.mjs --threads 2
    echo '(module (func (export "f") (param i32 i32) (result i32)
      (loop (br_if 0 (local.tee 0 (i32.sub (local.get 0) (i32.popcnt (local.get 1)))))) (local.get 0)))' > loop.wat
    npx reknit opt loop.wat -o loop.wasm --plugin hoist.mjs --passes hoist
    npx reknit verify "${columns}" out.wasm --invoke 'demo 300'`,
  );
  expect(output).toMatch(/loop-interchange +fired[\s\S]*hoist +fired[\s\S]*behave the same/);
});
