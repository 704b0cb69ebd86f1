// The folder through which Reknit and the processes of a command talk. This code runs inside the user's program, so it
// takes what it needs from Node before a test can mock that, and never lets a failure of its own show.
import fs = require("node:fs");
import path = require("node:path");

const { appendFileSync, existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } = fs;

declare namespace Session {
  /** The file `plan`, in JSON. Other files are given by their names in the folder. */
  interface Plan {
    /** The modules to look for. */
    readonly targets: readonly { readonly file: string; readonly size: number }[];
    readonly replacement: string;
    /** Exports by which an instance of the replacement is known. */
    readonly exports: readonly string[];
    /** If the replacement has counters to save. */
    readonly counters?: { readonly reader: string; readonly counterCount: number };
  }

  /** A line of the file `events`. `other` gives the size of a module that was not looked for. */
  type Event = "started" | "compiled" | "instantiated" | "threw" | `other ${number}`;
}

/** A process that outlives the command finds the folder gone. */
function quietly<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

class Session {
  /** The environment variable that names the folder. */
  static readonly VARIABLE = "REKNIT_SESSION";
  readonly #reported = new Set<Session.Event>();

  constructor(readonly folder: string) {}

  pathOf(name: string): string {
    return path.join(this.folder, name);
  }

  list(): string[] {
    return quietly(() => readdirSync(this.folder)) ?? [];
  }

  has(name: string): boolean {
    return existsSync(this.pathOf(name));
  }

  read(name: string): Buffer | undefined {
    return quietly(() => readFileSync(this.pathOf(name)));
  }

  /** Whole or not at all, since the process may be killed. */
  write(name: string, content: NodeJS.ArrayBufferView | string = ""): void {
    quietly(() => {
      writeFileSync(this.pathOf(`${name}.draft`), content);
      renameSync(this.pathOf(`${name}.draft`), this.pathOf(name));
    });
  }

  remove(name: string): void {
    quietly(() => rmSync(this.pathOf(name)));
  }

  report(event: Session.Event): void {
    if (!this.#reported.has(event)) quietly(() => appendFileSync(this.pathOf("events"), `${event}\n`));
    this.#reported.add(event);
  }
}

export = Session;
