import { formatOutcome, loadEngine } from "@reknit/engines";
import { bestTimes } from "../../timing.js";

const ROUNDS = 3;

/**
 * For each of a program's nests, each build's speed-up over the first. Builds lay out memory differently, so they are
 * compared by what `run` returns and by the program's own checksum of its arrays.
 */
export async function speedUps(
  builds: Readonly<Record<string, Uint8Array>>,
  nests: readonly string[],
): Promise<number[][]> {
  const store = (await loadEngine("wasmtime")).createStore();
  try {
    const sides = Object.entries(builds).map(([label, bytes]) => {
      const instance = store.instantiate(bytes);
      const call = (name: string, ...args: number[]): string => {
        const outcome = instance.call(name, args);
        if (outcome.kind !== "returned") throw new Error(`${name} of ${label} ${formatOutcome(outcome)}`);
        return formatOutcome(outcome);
      };
      return { label, call, results: [] as string[] };
    });
    const rows: number[][] = [];
    for (const [which, nest] of nests.entries()) {
      for (const { call } of sides) call("setup");
      const runs = sides.map(({ label, call, results }) => [label, () => results.push(call("run", which))] as const);
      const best = Object.values(await bestTimes(Object.fromEntries(runs), ROUNDS));
      for (const { call, results } of sides) results.push(call("checksum"));
      const wrong = sides.find(({ results }) => results.join() !== sides[0].results.join());
      if (wrong !== undefined) throw new Error(`${wrong.label} gives another result for ${nest}`);
      rows.push(best.slice(1).map((time) => best[0] / time));
    }
    return rows;
  } finally {
    store.dispose();
  }
}
