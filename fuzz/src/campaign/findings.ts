import { join } from "node:path";
import { formatCaseFile } from "../case/format.js";
import type { Failing } from "../check/examine.js";
import { signatureOf } from "../check/fault.js";
import { countInstructions } from "../reduce/reduce.js";
import { fileNameFor, writeWhole } from "./files.js";
import type { CampaignOptions } from "./options.js";
import type { Finding, Summary } from "./summary.js";

/** Keeps a summary's findings, one for each signature, and their reproducers. */
export class Findings {
  readonly #known = new Map<string, { readonly failing: Failing; readonly path: string }>();

  constructor(
    private readonly summary: Summary,
    private readonly options: CampaignOptions,
  ) {}

  get newCount(): number {
    return this.summary.findings.filter(({ isKnown }) => !isKnown).length;
  }

  /** Takes note of a known reproducer that still fails. */
  expect(failing: Failing, path: string): void {
    this.#known.set(signatureOf(failing.fault), { failing, path });
  }

  /** Counts a failed case, and says whether it is the first of a new finding. `path` is its file, if it has one. */
  add(failing: Failing, path?: string): boolean {
    const { summary } = this;
    const signature = signatureOf(failing.fault);
    const known = this.#known.get(signature);
    if (known === undefined) summary.failures++;
    const same = summary.findings.find((finding) => finding.signature === signature);
    if (same !== undefined) {
      same.count++;
      return false;
    }
    const { cases, seconds, cpuSeconds } = summary;
    const finding: Finding = {
      signature,
      ...this.#describe(known?.failing ?? failing, known?.path ?? path),
      count: 1,
      isKnown: known !== undefined,
      after: { cases, seconds, cpuSeconds },
    };
    summary.findings.push(finding);
    if (known === undefined) this.options.onFinding?.(finding);
    return known === undefined;
  }

  /** Puts a smaller reproducer in the place of a finding's first. */
  improve(failing: Failing): void {
    const { findings } = this.summary;
    const position = findings.findIndex(({ signature }) => signature === signatureOf(failing.fault));
    findings[position] = { ...findings[position], ...this.#describe(failing) };
  }

  #describe(failing: Failing, path?: string): Omit<Finding, "signature" | "count" | "isKnown" | "after"> {
    const { fault } = failing;
    const signature = signatureOf(fault);
    const file = path ?? join(this.options.out, fileNameFor(`${fault.culprit}-${fault.kind}`, signature));
    const replay = this.options.replayCommand?.(file) ?? `reknit fuzz --replay ${file}`;
    if (path === undefined) writeWhole(file, formatCaseFile(failing, [signature, fault.message, `replay: ${replay}`]));
    return { ...fault, file, replay, instructions: countInstructions(failing.case.rir) };
  }
}
