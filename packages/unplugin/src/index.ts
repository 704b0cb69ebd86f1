export type { Options } from "./options.js";
