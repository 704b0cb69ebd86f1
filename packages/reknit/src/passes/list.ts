import type { Option, PassFactory } from "@reknit/ir-core";
import { loadConfig } from "../config/load-config.js";
import { presets } from "./built-in.js";
import { Catalogue } from "./catalogue.js";

export async function listPasses(plugins: readonly string[], configFile: string | false | undefined): Promise<string> {
  const catalogue = await Catalogue.load(plugins);
  const config = await loadConfig(configFile);
  const factories = new Map<string, PassFactory>();
  for (const name of catalogue.names()) factories.set(name, (await catalogue.find(name)).factory);
  for (const entry of [...(config.passes ?? []), ...(config.plugins ?? [])]) {
    const pass = typeof entry === "function" ? entry() : entry;
    if (typeof pass !== "string") factories.set(pass.name, pass.factory);
  }
  return [...factories.values()].map(describePass).join("\n");
}

function describePass({ definition: { name, description, options } }: PassFactory): string {
  const flags = Object.entries(presets)
    .flatMap(([flag, { steps }]) => (steps.some((step) => step.name === name) ? flag : []))
    .join(", ");
  const rows = Object.entries(options).map(([key, option]) => [
    `${name}.${key}=${option.default}`,
    describeOption(option),
  ]);
  const width = Math.max(0, ...rows.map(([setting]) => setting.length)) + 2;
  const lines = rows.map(([setting, text]) => `    ${setting.padEnd(width)}${text}\n`);
  return `${name}${flags === "" ? "" : ` (in ${flags})`}\n  ${description}\n${lines.join("")}`;
}

function describeOption({ description, choices, min, max }: Option): string {
  const limits =
    choices ?? [min === undefined ? [] : `at least ${min}`, max === undefined ? [] : `at most ${max}`].flat();
  return limits.length === 0 ? description : `${description} (${limits.join(", ")})`;
}
