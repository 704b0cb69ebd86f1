// Where code comes from. Like a compiler's source location, an instruction's `offset` is one number that stands for the
// whole story, so whatever copies the number keeps the story:
//
//   offset = context * 2^31 + point
//
// A point is a byte offset in the input, or from 2^30 on a front end's source position. Context 0 is the point alone.
// Any other names the calls that it was inlined through, and the code that it was merged with.
import { InputError } from "../errors.js";

/** A place in a source file. Lines and columns count from 1. */
export interface SourcePosition {
  readonly file: string;
  readonly line: number;
  readonly column?: number;
}

/** A point, and then the points of the calls that it was inlined through, innermost first. One that is unknown is -1. */
export type InlinePath = readonly number[];

/** An offset spelled out as plain data: a point, or the path of each instruction that the code stands for. */
export type Origin = number | readonly InlinePath[];

/** Where the bytes of a function in the output come from. Positions count from the first byte of its locals, and rise. */
export type OffsetMap =
  /** From `from` on, the input's bytes stand at `to`. */
  | { readonly kind: "copied"; readonly shifts: readonly { readonly from: number; readonly to: number }[] }
  /** Each origin holds from its position up to the next. */
  | { readonly kind: "lowered"; readonly positions: readonly number[]; readonly origins: readonly Origin[] };

const FIRST_POSITION = 2 ** 30;
const CONTEXT = 2 ** 31;
const MAX_CONTEXTS = 2 ** 22;
const MAX_PATHS = 1 << 16;
const UNKNOWN = -1;
/** In a context's path, the point of whichever offset has that context. */
const OWN = -2;

/** An offset for a message: ` at 0x1f`, or nothing if it stands for no byte of the input. */
export function atOffset(offset: number | undefined): string {
  return offset === undefined || offset % CONTEXT >= FIRST_POSITION ? "" : ` at 0x${(offset % CONTEXT).toString(16)}`;
}

export class Origins {
  /** Whether there is debug information to carry. If not, an offset is only ever its point, and lowering keeps no map. */
  isTracked = false;
  readonly #contexts: (readonly InlinePath[])[] = [[[OWN]]];
  readonly #contextsByKey = new Map<string, number>();
  readonly #positions: SourcePosition[] = [];

  get hasPositions(): boolean {
    return this.#positions.length > 0;
  }

  /** The offset for code that a front end makes from this place. */
  at(position: SourcePosition): number {
    const { file, line, column } = position;
    if (typeof file !== "string" || ![line, column ?? 1].every((count) => Number.isInteger(count) && count >= 1)) {
      throw new InputError(`a source position needs a file, and a line and column from 1: ${JSON.stringify(position)}`);
    }
    this.isTracked = true;
    return FIRST_POSITION + this.#positions.push({ file, line, column }) - 1;
  }

  /** The source position that a point stands for, if it came from `at`. */
  positionOf(point: number): SourcePosition | undefined {
    return point < FIRST_POSITION ? undefined : this.#positions[point - FIRST_POSITION];
  }

  /** An offset without its context, which is the same with debug information and without. */
  pointOf(offset: number | undefined): number | undefined {
    return this.isTracked && offset !== undefined ? offset % CONTEXT : offset;
  }

  /** The offset for a copy of a callee's instruction that takes the place of a call. Without one, it has the call's. */
  inlined(offset: number | undefined, call: number | undefined): number | undefined {
    if (!this.isTracked || offset === undefined) return offset ?? call;
    const inner = Math.floor(offset / CONTEXT);
    return this.#inContext(offset, `${inner} in ${call}`, () => {
      const calls = this.#pathsOf(call);
      const paths = this.#contexts[inner];
      if (paths.length * calls.length > MAX_PATHS) return [[UNKNOWN]];
      return paths.flatMap((path) => calls.map((outer) => path.concat(outer)));
    });
  }

  /**
   * The offset for one instruction that does the work of several. It has a line only if they all have the same. Its point
   * is that of `like`, with debug information and without, so that a pass decides the same either way.
   */
  merged(offsets: readonly (number | undefined)[], like = offsets[0]): number | undefined {
    if (!this.isTracked || like === undefined) return like;
    const distinct = offsets.length === 0 ? [undefined] : [...new Set(offsets)];
    if (distinct.length === 1 && distinct[0] === like) return like;
    return this.#inContext(like, distinct.join(), () => distinct.flatMap((offset) => this.#pathsOf(offset)));
  }

  resolve(offset: number | undefined): Origin {
    return offset === undefined || offset < CONTEXT ? (offset ?? UNKNOWN) : this.#pathsOf(offset);
  }

  #pathsOf(offset: number | undefined): InlinePath[] {
    const paths = offset === undefined ? undefined : this.#contexts[Math.floor(offset / CONTEXT)];
    if (offset === undefined || paths === undefined) return [[UNKNOWN]];
    return paths.map((path) => (path[0] === OWN ? path.with(0, offset % CONTEXT) : path));
  }

  #inContext(offset: number, key: string, paths: () => readonly InlinePath[]): number {
    let context = this.#contextsByKey.get(key);
    if (context === undefined) {
      if (this.#contexts.length === MAX_CONTEXTS) {
        throw new InputError(`debug information cannot follow over ${MAX_CONTEXTS} inlined calls; use --strip-debug`);
      }
      context = this.#contexts.push(paths()) - 1;
      this.#contextsByKey.set(key, context);
    }
    return context * CONTEXT + (offset % CONTEXT);
  }
}
