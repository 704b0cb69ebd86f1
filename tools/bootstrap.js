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

const manifest = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

/** On any other release, the install would leave out the build's native programs without a word. */
function checkNode() {
  const running = process.versions.node;
  const isMet = (range) => {
    const least = range.replace(/^\D+/, "");
    const isNewEnough = running.localeCompare(least, "en", { numeric: true }) >= 0;
    return isNewEnough && (range.startsWith(">=") || Number.parseInt(running, 10) === Number.parseInt(least, 10));
  };
  if (manifest.engines.node.split(" || ").some(isMet)) return;
  process.stderr.write(`Reknit needs Node ${manifest.engines.node}, but this is Node ${running}.\n`);
  process.exit(1);
}

/** @param {Scope} scope */
function install(scope) {
  const stamp = join(root, "node_modules", ".installed-lockfile");
  const lockfile = createHash("sha256")
    .update(readFileSync(join(root, "pnpm-lock.yaml")))
    .digest("hex");
  // Which native packages are installed depends on all of these.
  const state = `${lockfile} ${process.versions.node} ${process.platform} ${process.arch}`;
  const installed = existsSync(stamp) ? readFileSync(stamp, "utf8") : "";
  if (installed === `${state} everything` || installed === `${state} ${scope}`) return;
  if (process.stderr.isTTY) process.stderr.write("Installing dependencies…\n");
  const options = ["--frozen-lockfile", "--config.confirm-modules-purge=false"];
  if (scope === "command line") options.push("--filter=reknit-workspace", "--filter=reknit...");
  runStep("install the dependencies", "npx", ["--yes", manifest.packageManager, "install", ...options]);
  writeFileSync(stamp, `${state} ${scope}`);
}

/**
 * Installs if the lockfile or Node changed, and builds the packages that are out of date.
 * @param {Scope} scope
 */
export function bootstrap(scope) {
  checkNode();
  install(scope);
  const filter = scope === "command line" ? ["--filter=reknit..."] : [];
  runStep("build the packages", "turbo", ["run", "build", "--output-logs=errors-only", ...filter]);
}
