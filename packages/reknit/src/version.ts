import { readFileSync } from "node:fs";

/** All of Reknit's packages are released together, under this version. */
export const version: string = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8")).version;
