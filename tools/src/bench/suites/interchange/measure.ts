import { formatOutcome, loadEngine } from "@reknit/engines";
import { bestTimes } from "../../timing.js";

const ROUNDS = 3;
/** The speed-up from which a change counts as a gain. */
export const PAYS = 1.3;

/** The exported function that holds a nest, and the argument that chooses it. */
export interface Nest {
  readonly name: string;
  readonly entry: string;
  readonly which: number;
}

/** The calls in the `switch` of a program's entry. */
export function nestsIn(source: string, entry: string): Nest[] {
  const cases = [...source.matchAll(/case (\d+): (?:return )?(\w+)\(/g)];
  return cases.map(([, which, name]) => ({ name, entry, which: Number(which) }));
}

/**
 * For each nest, each build's speed-up over the first. Builds lay out memory differently, so they are compared by what
 * they return and by the program's own checksum of its arrays. A wrong result throws, or is NaN for one of the `peers`.
 */
export async function speedUps(
  builds: Readonly<Record<string, Uint8Array>>,
  nests: readonly Nest[],
  peers: readonly string[] = [],
): Promise<number[][]> {
  const store = (await loadEngine("wasmtime")).createStore();
  try {
    const instances = Object.entries(builds).map(([label, bytes]) => ({ label, instance: store.instantiate(bytes) }));
    const rows: number[][] = [];
    for (const { name, entry, which } of nests) {
      const sides = instances.map(({ label, instance }) => {
        const outcomes = [instance.call("setup")];
        return { label, instance, outcomes, run: () => outcomes.push(instance.call(entry, [which])) };
      });
      const best = await bestTimes(Object.fromEntries(sides.map(({ label, run }) => [label, run])), ROUNDS);
      const results = sides.map(({ instance, outcomes }) => [...outcomes, instance.call("checksum")]);
      if (results[0].some(({ kind }) => kind !== "returned")) throw new Error(`${name} does not return`);
      const [expected, ...others] = results.map((outcomes) => outcomes.map(formatOutcome).join());
      rows.push(
        sides.slice(1).map(({ label }, index) => {
          if (others[index] === expected) return best[sides[0].label] / best[label];
          if (peers.includes(label)) return Number.NaN;
          throw new Error(`${label} gives another result for ${name}`);
        }),
      );
    }
    return rows;
  } finally {
    store.dispose();
  }
}
