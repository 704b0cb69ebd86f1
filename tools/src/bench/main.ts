// `npm run bench [-- SUITE…]` runs the named suites, or all, and rewrites their sections of docs/benchmarks.md.
import { readdirSync } from "node:fs";
import { writeSection } from "./document.js";
import type { Suite } from "./suite.js";

/** The built entry of each suite. The sources are listed, since a deleted suite leaves its build behind. */
function findSuites(): Map<string, string> {
  const entries = readdirSync(new URL("../../src/bench/suites", import.meta.url), { withFileTypes: true });
  return new Map(
    entries
      .filter((entry) => entry.isDirectory() || entry.name.endsWith(".ts"))
      .map((entry) => {
        const name = entry.name.replace(/\.ts$/, "");
        return [name, entry.isDirectory() ? `./suites/${name}/index.js` : `./suites/${name}.js`];
      }),
  );
}

async function runSuite(name: string, entry: string): Promise<void> {
  const suite: Suite = (await import(entry)).default;
  const body = await suite.run((message) => console.error(`${name}: ${message}`));
  console.log(`${writeSection(name, suite.title, body, `npm run bench -- ${name}`)}\n`);
}

const suites = findSuites();
const wanted = process.argv.length > 2 ? process.argv.slice(2) : [...suites.keys()];
const unknown = wanted.find((name) => !suites.has(name));
if (unknown !== undefined) {
  console.error(`There is no suite named ${unknown}. The suites are: ${[...suites.keys()].join(", ")}.`);
  process.exit(2);
}
for (const name of wanted) {
  try {
    await runSuite(name, suites.get(name) as string);
  } catch (error) {
    console.error(`${name} failed, and its section is left as it was:`, error);
    process.exitCode = 1;
  }
}
