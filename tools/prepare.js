// Makes `npm install git+…` work. npm cannot link a workspace, so the built packages are laid out in `standalone/` as
// if installed there, and what they need from npm is a dependency of the root package. Nothing is bundled, so workers
// and plugins find the same modules as in any other installation.
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { bootstrap, root } from "./bootstrap.js";

// pnpm runs this script too, also when it is this script that runs pnpm.
if (!process.env.npm_config_user_agent?.startsWith("pnpm/")) {
  bootstrap("command line");
  const standalone = join(root, "standalone");
  rmSync(standalone, { recursive: true, force: true });
  // The bundlers' plugin stands above the command line, so it was not built.
  const names = readdirSync(join(root, "packages")).filter((name) => name !== "unplugin");
  for (const folder of [...names.map((name) => join("packages", name)), "fuzz"]) {
    const { name, version, type, exports, files } = JSON.parse(
      readFileSync(join(root, folder, "package.json"), "utf8"),
    );
    const destination = join(standalone, "node_modules", name);
    for (const entry of new Set(files.map((pattern) => pattern.split("/")[0]))) {
      cpSync(join(root, folder, entry), join(destination, entry), { recursive: true });
    }
    writeFileSync(join(destination, "package.json"), JSON.stringify({ name, version, type, exports }));
  }
  const launcher = '#!/usr/bin/env node\nimport "./node_modules/reknit/bin/reknit.js";\n';
  writeFileSync(join(standalone, "reknit.js"), launcher, { mode: 0o755 });
}
