import Session = require("./session.cjs");

const PRELOAD = `--require ${JSON.stringify(require.resolve("./preload.cjs"))}`;

/** An environment in which Node loads the hook, before any preload of the user's. */
function hookedEnvironment(env: NodeJS.ProcessEnv, folder: string): NodeJS.ProcessEnv {
  const { NODE_OPTIONS: options = "" } = env;
  return {
    [Session.VARIABLE]: folder,
    ...env,
    NODE_OPTIONS: options.includes(PRELOAD) ? options : `${PRELOAD} ${options}`.trimEnd(),
  };
}

export = hookedEnvironment;
