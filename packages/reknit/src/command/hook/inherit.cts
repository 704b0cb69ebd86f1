// Keeps the hook in child processes and workers that are given an environment of their own.
import childProcess = require("node:child_process");
import threads = require("node:worker_threads");
import hookedEnvironment = require("./environment.cjs");
import intercept = require("./intercept.cjs");

import type Session = require("./session.cjs");

function passOn({ folder }: Session): void {
  const hooked = (options: { env?: NodeJS.ProcessEnv } | undefined): object => ({
    ...options,
    env: hookedEnvironment(options?.env ?? process.env, folder),
  });
  // All the asynchronous ways to start a process end here, with the environment as a list.
  intercept(childProcess.ChildProcess.prototype, "spawn", (proceed, [options]) => {
    const pairs: string[] = options?.envPairs ?? [];
    const env = Object.fromEntries(pairs.map((pair) => pair.split(/(?<!^)=(.*)/s)));
    const envPairs = Object.entries(hookedEnvironment(env, folder)).map((pair) => pair.join("="));
    return proceed({ ...options, envPairs });
  });
  for (const name of ["spawnSync", "execFileSync"]) {
    intercept(childProcess, name, (proceed, [file, args, options]) =>
      Array.isArray(args) || args == null ? proceed(file, args ?? [], hooked(options)) : proceed(file, hooked(args)),
    );
  }
  intercept(childProcess, "execSync", (proceed, [command, options]) => proceed(command, hooked(options)));
  intercept(threads, "Worker", (proceed, [file, options]) =>
    proceed(file, options?.env === threads.SHARE_ENV ? options : hooked(options)),
  );
}

export = passOn;
