import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "@reknit/ir-core";
import type { StoredCase } from "../case/case.js";
import { formatCaseFile } from "../case/format.js";
import { isBinary } from "../seeds/files.js";
import { fileNameFor, type LoadedCase, readCaseFiles } from "./files.js";

/** A folder of the cases that were the first to reach something. */
export class Corpus {
  readonly entries: readonly LoadedCase[];
  readonly #reached: Set<string>;

  constructor(
    private readonly folder: string,
    private readonly writeFile: (path: string, text: string) => void,
  ) {
    if (isBinary(folder)) throw new InputError(`a corpus is a folder; put ${folder} in one`);
    this.entries = existsSync(folder) ? readCaseFiles(folder) : [];
    this.#reached = new Set(this.entries.flatMap(({ reached = [] }) => reached));
  }

  /** What a case with these marks reached first: a mark, or one of a pass's changes together with something else. */
  claim(marks: readonly string[]): string[] {
    const paths = marks.map((mark) => JSON.parse(mark) as string[]);
    const named = (...tables: string[]): string[] =>
      paths.filter(([table]) => tables.includes(table)).map((path) => path.join(" "));
    const others = named("applied", "guards", "endings");
    const pairs = named("applied").flatMap((first) => others.flatMap((it) => (first < it ? [`${first} + ${it}`] : [])));
    const fresh = [...named("fired", "edits", "missed", "features"), ...others, ...pairs].filter(
      (key) => !this.#reached.has(key),
    );
    for (const key of fresh) this.#reached.add(key);
    return fresh;
  }

  add(stored: StoredCase, reached: readonly string[]): void {
    this.writeFile(join(this.folder, fileNameFor("case", reached[0])), formatCaseFile({ case: stored, reached }));
  }
}
