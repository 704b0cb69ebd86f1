// Gets the counts out of running instances of an instrumented module.
import { InputError } from "@reknit/ir-core";
import { type Profile, profileOf, type Site, siteKinds, sitesBy } from "./format.js";
import type { InstrumentResult } from "./instrument.js";
import { readLayout } from "./layout.js";
import { mergeProfiles } from "./merge.js";

/** An instance's exports, as JavaScript's WebAssembly API gives them. */
type Exports = Readonly<Record<string, unknown>>;
type Reader = (position: number) => number;

/** The counts so far of one instance of a module from `instrument`. Reading does not reset them. */
export function readProfile(instrumented: Uint8Array, exports: Exports): Profile {
  const layout = readLayout(instrumented);
  const reader = exports?.[layout.reader];
  if (typeof reader !== "function") throw new InputError("these are not the exports of that instrumented module");
  return sum(layout.blank, [reader as Reader]);
}

/** The profile of instances that ran elsewhere. Each is the list of what its `reader` gave for every position. */
export function profileOfCounters({ blank }: InstrumentResult, instances: Iterable<ArrayLike<number>>): Profile {
  return sum(blank, instances);
}

function sum(blank: Profile, instances: Iterable<Reader | ArrayLike<number>>): Profile {
  const totals = blank.functions.map((entry) => ({
    ...entry,
    ...sitesBy((kind) => entry[kind].map((site) => [...site])),
    targets: entry.targets?.map(([offset]): [number, ...number[]] => [offset, 0]),
  }));
  for (const instance of instances) {
    const read: Reader = typeof instance === "function" ? instance : (position) => instance[position];
    let position = 0;
    for (const [index, total] of totals.entries()) {
      total.calls += read(position++);
      for (const kind of siteKinds) {
        for (const site of total[kind] as unknown as number[][]) {
          for (let way = 1; way < site.length; way++) site[way] += read(position++);
        }
      }
      // Each instance has found its own common targets, which merging adds up.
      for (const [at, site] of (total.targets ?? []).entries()) {
        const end = position + (blank.functions[index].targets as Site[])[at].length - 1;
        site[1] += read(position++);
        for (; position < end; position += 2) if (read(position + 1) > 0) site.push(read(position), read(position + 1));
      }
    }
  }
  return mergeProfiles([profileOf(totals)]);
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
      if (readers.size > 0) return sum(layout.blank, readers);
      throw new InputError("the instrumented module was not instantiated on this thread during the recording");
    },
    stop() {
      isWatching = false;
      for (const restore of undo) restore();
    },
  };
}
