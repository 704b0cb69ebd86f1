// Fills a corpus with real code, for the fuzzer's generator `modules`.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { arrayPrograms, programs } from "../workloads/index.js";
import { randomIntegers } from "../workloads/inputs.js";
import { type Compiler, compilers, withoutLibrary } from "./compiled.js";

export function writePublished(corpus: string): void {
  mkdirSync(corpus, { recursive: true });
  for (const { name, original } of [...programs, ...arrayPrograms]) {
    writeFileSync(join(corpus, `${name.replace(/\W+/g, "-")}.wasm`), original());
  }
}

/** In a program. csmith seldom writes as many. */
const MAX_FUNCTIONS = 60;
/** A compiler may find that a program does nothing. */
const MAX_TRIES = 20;

/** A folder for each compiler, with about that many random functions over all its levels. */
export function writeCompiled(corpus: string, seed: number, functions: number): void {
  const below = randomIntegers(seed);
  for (const compiler of compilers) {
    const { name, levels } = compiler;
    mkdirSync(join(corpus, name), { recursive: true });
    const files = Math.max(Math.min(levels.length, functions), Math.ceil(functions / MAX_FUNCTIONS));
    for (let index = 0; index < files; index++) {
      const write = (): string => compiler.write(below, Math.ceil(functions / files));
      writeModule(join(corpus, name, `${index}`), compiler, levels[index % levels.length], write);
    }
  }
}

/** The source is written first, so that it is there to read if the compiler refuses it. */
function writeModule(stem: string, { name, compile }: Compiler, flags: string, write: () => string): void {
  for (let left = MAX_TRIES; left > 0; left--) {
    const source = write();
    writeFileSync(`${stem}.txt`, `// ${flags}\n${source}`);
    const bytes = withoutLibrary(compile(source, flags.split(" ")));
    if (bytes === undefined) continue;
    writeFileSync(`${stem}.wasm`, bytes);
    return;
  }
  throw new Error(`${name} ${flags} left no function of ${MAX_TRIES} programs; the last is ${stem}.txt`);
}
