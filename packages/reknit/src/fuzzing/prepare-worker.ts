// A campaign's workers import this before any plugin, so that they find the same packages as the command line did.
import { register } from "node:module";

register("../passes/lend-packages.js", import.meta.url);
