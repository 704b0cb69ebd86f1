export { type Config, defineConfig } from "./config/config.js";
export { moveSources } from "./files/move-sources.js";
