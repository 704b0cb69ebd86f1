// Plain JavaScript with no dependencies, since it runs before anything is installed.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

/** @typedef {"command line" | "everything"} Scope */

export const root = fileURLToPath(new URL("..", import.meta.url));

/**
 * Runs a command quietly, and shows its output only if it fails: standard output belongs to the caller.
 * @param {string} purpose
 * @param {string} command
 * @param {string[]} args
 */
function runStep(purpose, command, args) {
  const env = { ...process.env, TURBO_TELEMETRY_DISABLED: "1", TURBO_NO_UPDATE_NOTIFIER: "1" };
  env.PATH = `${join(root, "node_modules", ".bin")}${delimiter}${process.env.PATH}`;
  // `npm start -s` hands its silence down, which would hide why an install failed.
  delete env.npm_config_loglevel;
  const step = spawnSync(command, args, { cwd: root, env, encoding: "utf8", shell: process.platform === "win32" });
  if (step.status === 0) return;
  process.stderr.write(`${step.stdout ?? ""}${step.stderr ?? ""}`);
  process.stderr.write(`Could not ${purpose}: ${step.error?.message ?? `\`${command} ${args.join(" ")}\` failed`}\n`);
  process.exit(1);
}

/** @param {Scope} scope */
function install(scope) {
  const stamp = join(root, "node_modules", ".installed-lockfile");
  const lockfile = createHash("sha256")
    .update(readFileSync(join(root, "pnpm-lock.yaml")))
    .digest("hex");
  const installed = existsSync(stamp) ? readFileSync(stamp, "utf8") : "";
  if (installed === `${lockfile} everything` || installed === `${lockfile} ${scope}`) return;
  if (process.stderr.isTTY) process.stderr.write("Installing dependencies…\n");
  const { packageManager } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  const options = ["--frozen-lockfile", "--config.confirm-modules-purge=false"];
  if (scope === "command line") options.push("--filter=reknit-workspace", "--filter=reknit...");
  runStep("install the dependencies", "npx", ["--yes", packageManager, "install", ...options]);
  writeFileSync(stamp, `${lockfile} ${scope}`);
}

/**
 * Installs if the lockfile changed, and builds the packages that are out of date.
 * @param {Scope} scope
 */
export function bootstrap(scope) {
  install(scope);
  const filter = scope === "command line" ? ["--filter=reknit..."] : [];
  runStep("build the packages", "turbo", ["run", "build", "--output-logs=errors-only", ...filter]);
}
