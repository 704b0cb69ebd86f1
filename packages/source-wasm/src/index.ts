export { readModule } from "./read-module.js";
