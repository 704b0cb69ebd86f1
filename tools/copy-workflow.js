// Copies the reusable fuzzing workflow into the command line's `dist/`, from where `new-plugin` hands it to plugins.
import { cpSync } from "node:fs";

cpSync("../../.github/workflows/fuzz.yml", "dist/scaffold/fuzz.yml");
