import { bootstrap } from "./bootstrap.js";

bootstrap("command line");
// npm runs scripts from the project's root, but paths in the arguments are relative to where the user stands.
process.chdir(process.env.INIT_CWD ?? ".");
await import("../packages/reknit/bin/reknit.js");
