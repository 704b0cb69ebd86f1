// What it takes to build freestanding C with Polly.
import { readBeside } from "../compilers.js";

export const POLLY = ["-mllvm", "-polly"];
/** Polly packs the operands of a matrix product on the stack. */
export const LARGE_STACK = "-Wl,-z,stack-size=16777216";
/** Goes after the program. */
export const POLLY_RUNTIME = readBeside(import.meta.url, "multiply.c");
