// A source map for WebAssembly has one line, whose columns are byte offsets in the file.
import { decode, encode, type SourceMapSegment } from "@jridgewell/sourcemap-codec";
import { type InlinePath, InputError, type Origins, printable, type SourcePosition } from "@reknit/ir-core";
import { hex } from "./bytes.js";
import { type CodeMap, countUpTo } from "./code-map.js";

/** A segment without its column: nothing for unmapped code, or the source, line, column and maybe name. */
type Target = readonly number[];

interface Fields {
  readonly sources: readonly (string | null)[];
  readonly [other: string]: unknown;
}

export class SourceMap {
  private constructor(
    private readonly fields: Fields,
    private readonly segments: readonly SourceMapSegment[],
  ) {}

  static empty(): SourceMap {
    return new SourceMap({ version: 3, sources: [], names: [] }, []);
  }

  /** `codeEnd` is where the code ends in the module that it should be for. */
  static parse(text: string, codeEnd: number): SourceMap {
    const { mappings, ...fields } = parseFields(text);
    const stray = /[^A-Za-z0-9+/,]/.exec(mappings.replace(/;+$/, ""));
    if (stray?.[0] === ";") throw new InputError("its mappings have several lines, so it is not for WebAssembly");
    if (stray) throw new InputError(`its mappings have "${printable(stray[0])}" as character ${stray.index + 1}`);
    const nameCount = Array.isArray(fields.names) ? fields.names.length : 0;
    const broken = mappings
      .split(";")[0]
      .split(",")
      .findIndex((each) => !SEGMENT.test(each));
    if (broken >= 0 && mappings !== "") throw new InputError(`segment ${broken + 1} of its mappings is malformed`);
    const segments = (/^;*$/.test(mappings) ? [] : decode(mappings)[0]).map((segment): SourceMapSegment => {
      const [offset, source = -1, line = -1, column = 0, name = -1] = segment as number[];
      if (offset < 0) throw new InputError(`it maps offset ${offset}, before the start of the file`);
      if (offset > codeEnd) {
        throw new InputError(`it maps offset ${hex(offset)}, past the end of the code, so it is for another module`);
      }
      // Published maps often have their system sources taken out, and the mappings to those left in.
      if (source < 0 || source >= fields.sources.length || line < 0) return [offset];
      const place = [offset, source, line, Math.max(0, column)] as const;
      return name >= 0 && name < nameCount ? [...place, name] : [...place];
    });
    return new SourceMap(fields, segments);
  }

  positionAt(offset: number): SourcePosition | undefined {
    const [source, line, column] = this.#targetAt(offset);
    const file = this.fields.sources[source];
    return typeof file === "string" ? { file, line: line + 1, column: column + 1 } : undefined;
  }

  /** The map for the output, whose code starts at `codeOffset`. Inlined code has its own lines. */
  rewrite(map: CodeMap, codeOffset: number, origins: Origins): string {
    const sources = [...this.fields.sources];
    const sourceIndices = new Map(sources.map((file, index) => [file, index]));
    const targetOf = ([point]: InlinePath): Target => {
      const position = origins.positionOf(point);
      if (position === undefined)
        return map.input.at(point - map.inputOffset) === undefined ? [] : this.#targetAt(point);
      if (!sourceIndices.has(position.file)) sourceIndices.set(position.file, sources.push(position.file) - 1);
      return [sourceIndices.get(position.file) as number, position.line - 1, (position.column ?? 1) - 1];
    };
    const segments: number[][] = [];
    const add = (address: number, target: Target): void => {
      if (segments.at(-1)?.[0] === codeOffset + address) segments.pop();
      const last = segments.at(-1) ?? [0];
      const isSame = last.length === target.length + 1 && target.every((value, at) => value === last[at + 1]);
      if (!isSame) segments.push([codeOffset + address, ...target]);
    };
    for (const [index, body] of map.output.ranges.entries()) {
      if (map.isLowered(index)) {
        for (const { start, paths } of map.stretches(index)) {
          const [first, ...others] = paths.map(targetOf);
          add(start, others.every(([source, line]) => source === first[0] && line === first[1]) ? first : []);
        }
        continue;
      }
      const [start, end] = [map.input.ranges[index].start, map.input.ranges[index].end].map(
        (at) => at + map.inputOffset,
      );
      add(body.start, this.#targetAt(start));
      for (const [offset, ...target] of this.segments.slice(this.#countUpTo(start), this.#countUpTo(end - 1))) {
        add(map.translate(index, offset - map.inputOffset), target);
      }
    }
    // Both name the input.
    const { file: _file, debugId: _id, ...fields } = this.fields;
    return JSON.stringify({ ...fields, sources, mappings: encode([segments as SourceMapSegment[]]) });
  }

  #countUpTo(offset: number): number {
    return countUpTo(this.segments, offset, (segment) => segment[0]);
  }

  #targetAt(offset: number): Target {
    return this.segments[this.#countUpTo(offset) - 1]?.slice(1) ?? [];
  }
}

/** One, four or five numbers. The codec takes anything, and makes up what is missing. */
const SEGMENT = /^(?:[g-z0-9+/]{0,6}[A-Za-f])(?:(?:[g-z0-9+/]{0,6}[A-Za-f]){3,4})?$/;

function parseFields(text: string): Fields & { readonly mappings: string } {
  let fields: Record<string, unknown> | null;
  try {
    // The format allows a first line that keeps the file from being run as a script.
    fields = JSON.parse(text.replace(/^\uFEFF?(\)\]\}'.*)?/, ""));
  } catch (error) {
    throw new InputError(`it is not JSON (${printable((error as Error).message)})`);
  }
  if (fields?.version !== 3) throw new InputError('its "version" is not 3');
  if (fields.sections !== undefined) throw new InputError('it is an index map, with "sections"');
  if (typeof fields.mappings !== "string") throw new InputError('its "mappings" are not a string');
  if (!Array.isArray(fields.sources)) throw new InputError('its "sources" are not a list');
  return fields as Fields & { readonly mappings: string };
}
