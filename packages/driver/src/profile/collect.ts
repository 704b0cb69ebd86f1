// Gets the counts out of running instances of an instrumented module.
import { InputError } from "@reknit/ir-core";
import { type Profile, profileOf, type Site, sitesBy } from "./format.js";
import { type Layout, readLayout } from "./layout.js";
import { mergeProfiles } from "./merge.js";

/** An instance's exports, as JavaScript's WebAssembly API gives them. */
type Exports = Readonly<Record<string, unknown>>;
type Reader = (position: number) => number;

/** The counts so far of one instance of a module from `instrument`. Reading does not reset them. */
export function readProfile(instrumented: Uint8Array, exports: Exports): Profile {
  const layout = readLayout(instrumented);
  const reader = exports?.[layout.reader];
  if (typeof reader !== "function") throw new InputError("these are not the exports of that instrumented module");
  return mergeProfiles([fill(layout, reader as Reader)]);
}

function fill({ blank }: Layout, read: Reader): Profile {
  let position = 0;
  const next = (): number => read(position++);
  const fillSite = ([offset, ...counts]: Site): Site => [offset, ...counts.map(next)];
  return profileOf(
    blank.functions.map((entry) => ({
      ...entry,
      calls: next(),
      ...sitesBy((kind) => entry[kind].map(fillSite)),
      targets: entry.targets?.map(fillSite),
    })),
  );
}

/** A watch on the instances that are made of one instrumented module. */
export interface ProfileRecording {
  /** The counts so far, added up over all instances. Throws `InputError` if none has been made. */
  read(): Profile;
  /** Stops looking for new instances, and leaves the `WebAssembly` object as it was. `read` still works. */
  stop(): void;
}

type Instantiator = (...args: unknown[]) => unknown;
type Made = { readonly instance?: Made; readonly exports?: Exports };

/**
 * For glue code that keeps its instance to itself: until `stop`, it watches this thread's `WebAssembly.instantiate`,
 * `instantiateStreaming` and `Instance` for instances of the module. Call it before the glue loads the module.
 */
export function recordProfile(instrumented: Uint8Array): ProfileRecording {
  const layout = readLayout(instrumented);
  const api = (globalThis as unknown as { WebAssembly: Record<string, Instantiator | undefined> }).WebAssembly;
  const readers = new Set<Reader>();
  let isWatching = true;
  const note = (made: Made): Made => {
    const reader = (made.instance ?? made).exports?.[layout.reader];
    if (isWatching && typeof reader === "function") readers.add(reader as Reader);
    return made;
  };
  const watch: ProxyHandler<Instantiator> = {
    apply: (original, self, args) => (Reflect.apply(original, self, args) as Promise<Made>).then(note),
    construct: (original, args, subclass) => note(Reflect.construct(original, args, subclass)),
  };
  const undo = ["instantiate", "instantiateStreaming", "Instance"].flatMap((name) => {
    const original = api[name];
    if (original === undefined) return [];
    const watched = new Proxy(original, watch);
    api[name] = watched;
    return () => {
      if (api[name] === watched) api[name] = original;
    };
  });
  return {
    read() {
      if (readers.size > 0) return mergeProfiles([...readers].map((reader) => fill(layout, reader)));
      throw new InputError("the instrumented module was not instantiated on this thread during the recording");
    },
    stop() {
      isWatching = false;
      for (const restore of undo) restore();
    },
  };
}
