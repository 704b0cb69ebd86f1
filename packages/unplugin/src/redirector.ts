// Vite and Rollup's plugins read a binary from disk themselves, and no hook can hand them other bytes. So each
// reference to a module is led to an optimized copy of the same name, which they then hash, inline or wrap as usual.
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { normalizePath } from "@rollup/pluginutils";
import writeFileAtomic from "write-file-atomic";
import type { Log, Optimizer } from "./optimizer.js";

interface Resolved {
  readonly id: string;
  readonly external: boolean | "absolute";
}

/** The part of a plugin's context that Rollup and Rolldown have in common. */
interface Context extends Log {
  resolve(specifier: string, importer?: string, how?: object): Promise<Resolved | null>;
  addWatchFile(path: string): void;
  emitFile(file: { type: "asset"; fileName: string; source: Uint8Array | string }): string;
}

type Bundle = Record<string, { type: "asset"; source: Uint8Array | string } | { type: "chunk" }>;

/** The original of each copy, and whose copy it is. One build may have several of these plugins. */
const copies = new Map<string, { original: string; owner: Redirector }>();

const pathOf = (id: string): string => normalizePath(id.replace(/\?.*/s, ""));

export function originalOf(id: string): string | undefined {
  return copies.get(pathOf(id))?.original;
}

interface ImportHooks {
  resolveId: {
    order: "pre";
    handler(this: Context, specifier: string, importer: string | undefined, how: object): Promise<Resolved | null>;
  };
  load: { order: "pre"; handler(this: Context, id: string): Promise<null> };
}

/** The hooks that lead imports to the copies, ahead of every other plugin's. */
export function importHooks(redirector: () => Redirector): ImportHooks {
  return {
    resolveId: {
      order: "pre",
      handler(specifier, importer, how) {
        return redirector().resolveId(this, specifier, importer, how);
      },
    },
    load: {
      order: "pre",
      handler(id) {
        return redirector().load(this, id);
      },
    },
  };
}

export class Redirector {
  constructor(readonly optimizer: Optimizer) {}

  async resolveId(
    context: Context,
    specifier: string,
    importer: string | undefined,
    how: object,
  ): Promise<Resolved | null> {
    // A module that is imported as an ES module has imports of its own, which count from where it was.
    const original = importer === undefined ? undefined : originalOf(importer);
    if (original === undefined && !/wasm|\?/.test(specifier)) return null;
    const resolved = await context.resolve(specifier, original ?? importer, how);
    if (resolved === null || resolved.external || !this.#takes(pathOf(resolved.id))) return resolved;
    const path = pathOf(resolved.id);
    const copy = this.#copyOf(path);
    if ((await context.resolve(copy, importer))?.external) {
      throw new Error(`\`external\` matches ${copy}, the optimized copy of ${path}; name a \`cache\` that it does not`);
    }
    return { ...resolved, id: copy + resolved.id.slice(path.length) };
  }

  /** A watched build may remember what an import resolved to, but it loads the file again. */
  async load(context: Context, id: string): Promise<null> {
    const { original, owner } = copies.get(pathOf(id)) ?? {};
    if (original !== undefined && owner === this) await this.writeCopy(context, original);
    return null;
  }

  /** The module that `new URL(path, import.meta.url)` means, if it is one to optimize. */
  async find(context: Context, path: string, importer: string): Promise<string | undefined> {
    if (!isAbsolute(importer)) return undefined;
    const beside = normalizePath(join(dirname(pathOf(importer)), path));
    const found = !path.startsWith("/") && existsSync(beside) ? beside : (await context.resolve(path, importer))?.id;
    // An alias resolves through every plugin, this one included.
    const original = found && (originalOf(found) ?? found);
    return original !== undefined && this.#takes(original) ? original : undefined;
  }

  optimize(context: Context, path: string): Promise<Buffer> {
    for (const file of this.optimizer.dependenciesOf(path)) context.addWatchFile(file);
    return this.optimizer.optimize(path, context);
  }

  async writeCopy(context: Context, path: string): Promise<string> {
    const [copy, bytes] = [this.#copyOf(path), await this.optimize(context, path)];
    // The bundler watches the copy too, so writing it each time would rebuild for ever.
    if (existsSync(copy) && bytes.equals(readFileSync(copy))) return copy;
    mkdirSync(dirname(copy), { recursive: true });
    await writeFileAtomic(copy, bytes, { fsync: false });
    return copy;
  }

  emitCompanions(context: Context, output: { dir?: string; file?: string; sourcemap: unknown }, bundle: Bundle): void {
    const assets = Object.entries(bundle).flatMap(([name, file]) => {
      const source = file.type === "asset" ? file.source : "";
      return typeof source === "string" ? [] : [[name, () => source] as const];
    });
    const outDir = resolve(output.dir ?? dirname(output.file ?? "."));
    for (const { name, content } of this.optimizer.companionsOf(assets, outDir, Boolean(output.sourcemap), context)) {
      context.emitFile({ type: "asset", fileName: name, source: content });
    }
  }

  #takes(path: string): boolean {
    return isAbsolute(path) && this.optimizer.includes(path) && !copies.has(path) && existsSync(path);
  }

  #copyOf(original: string): string {
    const copy = normalizePath(join(this.optimizer.folderFor(original), basename(original)));
    copies.set(copy, { original, owner: this });
    return copy;
  }
}
