// npm run prove -- [--quick] [SUITE [WORDS…]]: puts the claims to the solver, and lists each that it does not prove.
// A run of all of them writes its figures to docs/benchmarks.md.
import { parseArgs } from "node:util";
import { loadEngine } from "@reknit/engines";
import { writeSection } from "../bench/document.js";
import { testMeanings } from "./conformance.js";
import { Prover } from "./prover.js";
import { describe, isFailure, type Result, tabulate } from "./report.js";
import { Solver } from "./solver.js";
import { type Suite, suites } from "./suites.js";

/** Gives a sentence about the test, and throws if it fails: no proof would then mean anything. */
async function checkMeanings(solver: Solver, isQuick: boolean): Promise<string> {
  const wasmtime = await loadEngine("wasmtime", { canonicalizeNans: true });
  const { operators, runs, disagreements } = testMeanings(solver, wasmtime, isQuick ? 0 : 50);
  if (disagreements.length > 0) throw new Error(`the solver's meanings are wrong:\n${disagreements.join("\n")}`);
  return `The solver's meanings of ${operators} operators agree with wasmtime in ${runs.toLocaleString("en-US")} runs.`;
}

function prove(prover: Prover, suite: Suite, words: readonly string[], isQuick: boolean): Result[] {
  const claims = suite.claims(isQuick).filter(({ name }) => words.every((word) => name.includes(word)));
  return claims.map((claim) => {
    const result = { suite, name: claim.name, verdict: prover.decide(claim) };
    if (result.verdict.kind !== "proved" || words.length > 0) console.log(describe(result));
    return result;
  });
}

async function main(solver: Solver): Promise<number> {
  const { values, positionals } = parseArgs({ options: { quick: { type: "boolean" } }, allowPositionals: true });
  const [[only, ...words], isQuick] = [positionals, values.quick === true];
  const chosen = suites.filter(({ name }) => name === (only ?? name));
  if (chosen.length === 0)
    throw new Error(`"${only}" is no suite; they are ${suites.map(({ name }) => name).join(", ")}`);
  const meanings = only === undefined ? await checkMeanings(solver, isQuick) : undefined;
  const prover = new Prover(solver);
  const results = chosen.flatMap((suite) => prove(prover, suite, words, isQuick));
  if (results.length === 0) throw new Error(`no claim matches ${process.argv.slice(2).join(" ")}`);
  const summary = [meanings ?? [], tabulate(results)].flat().join("\n\n");
  console.log(summary);
  if (only === undefined && !isQuick) writeSection("proofs", "Proofs", summary, "npm run prove");
  return results.some(isFailure) ? 1 : 0;
}

const solver = await Solver.start();
try {
  process.exitCode = await main(solver);
} catch (error) {
  console.error(`prove: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 2;
} finally {
  await solver.stop();
}
