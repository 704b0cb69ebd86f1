import { rmSync } from "node:fs";
import { join } from "node:path";
import type { Failing } from "../check/examine.js";
import { signatureOf } from "../check/fault.js";
import { countInstructions } from "../reduce/reduce.js";
import { fileNameFor } from "./files.js";
import { canShrink, describeFailing, operatorsOf, throwSiteOf } from "./identity.js";
import type { CampaignSettings } from "./options.js";
import { type Finding, isExcused, type Summary } from "./summary.js";

/** Beside a known finding, how many unlike it get a reproducer, and how many cases like it are shrunk to make sure. */
const MOST_VARIANTS = 8;
const MOST_SAMPLES = 8;

interface Entry {
  readonly finding: Finding;
  readonly text: string;
  readonly operators: readonly string[];
}

/** What sets a finding apart from others of its signature. */
type Group = Pick<Finding, "variant" | "resembles">;

/**
 * Keeps a summary's findings and their reproducers. Failures with one signature are one finding, which is enough to
 * fail the campaign. Where a known finding has that signature, they are sorted further, so that it hides no other.
 */
export class Findings {
  readonly #entries: Entry[] = [];
  /** By signature, the cases so far that looked like an earlier finding. */
  readonly #lookalikes = new Map<string, number>();

  constructor(
    private readonly summary: Summary,
    private readonly options: CampaignSettings,
  ) {}

  get newCount(): number {
    return this.summary.findings.filter(({ isKnown }) => !isKnown).length;
  }

  /** Lists a known reproducer that still fails. */
  addKnown(failing: Failing, path: string): void {
    this.#count(this.#knownAs(failing) ?? this.#open(failing, { variant: path }, true, path));
  }

  /** Whether to shrink a case before `add`, since only its shrunk form can tell it from a known finding. */
  needsShrinkingFirst(failing: Failing): boolean {
    const peers = this.#peers(failing);
    if (!this.#isBesideKnown(failing) || !canShrink(failing.fault) || isFull(peers)) return false;
    if (likest(peers, operatorsOf(failing)) === undefined) return true;
    const signature = signatureOf(failing.fault);
    const seen = (this.#lookalikes.get(signature) ?? 0) + 1;
    this.#lookalikes.set(signature, seen);
    // Ever fewer, so that a frequent fault leaves time for the campaign.
    return seen <= MOST_SAMPLES || Number.isInteger(Math.sqrt(seen));
  }

  /** Counts a failed case, and returns its finding if that is new. `path` is the case's file, if it has one. */
  add(failing: Failing, path?: string): Finding | undefined {
    const known = this.#knownAs(failing);
    const group = path === undefined ? this.#groupOf(failing) : { variant: path };
    const same =
      known ??
      this.#peers(failing).find(({ finding }) => !finding.isKnown && finding.variant === group.variant)?.finding;
    const finding = same ?? this.#open(failing, group, false, path);
    this.#count(finding);
    if (same !== undefined) return undefined;
    this.options.onFinding?.(finding);
    return finding;
  }

  /** Puts a smaller reproducer in the place of a finding's first. `save` is called while both files exist. */
  improve(finding: Finding, smaller: Failing, save: () => void): void {
    // Shrinking keeps the signature, but may slip to an exception from another place.
    if (throwSiteOf(smaller.fault) !== throwSiteOf(finding)) return;
    const { file } = finding;
    Object.assign(finding, this.#describe(smaller));
    save();
    if (finding.file !== file) rmSync(file, { force: true });
  }

  #peers({ fault }: Failing): Entry[] {
    const signature = signatureOf(fault);
    return this.#entries.filter(({ finding }) => finding.signature === signature);
  }

  #isBesideKnown(failing: Failing): boolean {
    return throwSiteOf(failing.fault) === undefined && this.#peers(failing).some(({ finding }) => finding.isKnown);
  }

  /** The known finding that this failure certainly is. */
  #knownAs(failing: Failing): Finding | undefined {
    const [site, own] = [throwSiteOf(failing.fault), describeFailing(failing)];
    return this.#peers(failing).find(
      ({ finding, text }) => finding.isKnown && (site === undefined ? text === own : throwSiteOf(finding) === site),
    )?.finding;
  }

  #groupOf(failing: Failing): Group {
    if (!this.#isBesideKnown(failing)) return { variant: throwSiteOf(failing.fault) };
    const [peers, operators] = [this.#peers(failing), operatorsOf(failing)];
    const like = likest(peers, operators)?.finding;
    if (like?.isKnown) return { variant: `like ${like.file}`, resembles: like.file };
    return { variant: like?.variant ?? (isFull(peers) ? "others" : operators.join(" ")) };
  }

  #open(failing: Failing, group: Group, isKnown: boolean, path: string | undefined): Finding {
    const { cases, seconds, cpuSeconds, findings } = this.summary;
    const finding: Finding = {
      signature: signatureOf(failing.fault),
      ...group,
      ...this.#describe(failing, path),
      count: 0,
      isKnown,
      after: { cases, seconds, cpuSeconds },
    };
    findings.push(finding);
    this.#entries.push({ finding, text: describeFailing(failing), operators: operatorsOf(failing) });
    return finding;
  }

  #count(finding: Finding): void {
    finding.count++;
    if (!isExcused(finding)) this.summary.failures++;
  }

  /** Writes the reproducer, unless it came from `path`. */
  #describe(failing: Failing, path?: string): Omit<Finding, "signature" | "count" | "isKnown" | "after"> {
    const { fault } = failing;
    const { out, replayCommand, writeFile } = this.options;
    const file = path ?? join(out, fileNameFor(`${fault.culprit}-${fault.kind}`, describeFailing(failing)));
    const replay = replayCommand?.(file) ?? `reknit fuzz --replay ${file}`;
    if (path === undefined) writeFile(file, describeFailing(failing, [`replay: ${replay}`]));
    return { ...fault, file, replay, instructions: countInstructions(failing.case.rir) };
  }
}

function isFull(peers: readonly Entry[]): boolean {
  return peers.filter(({ finding }) => !finding.isKnown && finding.resembles === undefined).length >= MOST_VARIANTS;
}

/** Of the findings that use no other operators than these, the simplest. */
function likest(peers: readonly Entry[], operators: readonly string[]): Entry | undefined {
  return peers
    .filter((peer) => peer.finding.resembles === undefined && peer.operators.every((name) => operators.includes(name)))
    .sort((a, b) => a.operators.length - b.operators.length)[0];
}
