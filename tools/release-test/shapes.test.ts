import { execFileSync } from "node:child_process";
import { compareBehaviour, loadEngine } from "@reknit/engines";
import { expect, test } from "vitest";
import { reknitProgram } from "../dist/packages.js";
import { shapes } from "../dist/shapes/index.js";

const interpreter = await loadEngine("interpreter");
const wasmtime = await loadEngine("wasmtime");

// `npm run bench -- growth` takes the full sizes. A tenth of each on a sixth of the stack still shows any recursion that
// follows the input. The reroller's, which stops at 64 levels, alone takes an eighth.
test.each(shapes.flatMap((shape) => ["-O", "-Oz"].map((level) => ({ ...shape, level }))))(
  "$name go through $level on a small stack, and behave the same",
  ({ build, size, level }) => {
    const input = build(size / 10);
    const args = [
      "--stack-size=164",
      reknitProgram,
      "opt",
      "-",
      "-o",
      "-",
      "-q",
      "--threads",
      "1",
      "--rewrite-all",
      level,
    ];
    const output = execFileSync(process.execPath, args, { input });
    expect(wasmtime.validate(output)).toBeUndefined();
    const calls = [2, 17].map((argument) => ({ name: "run", args: [argument] }));
    expect(compareBehaviour(interpreter, input, output, calls).kind).toBe("same");
  },
);
