import { printable } from "@reknit/ir-core";

/** Counts by label. */
class Counts extends Map<string, number> {
  add(label: string): void {
    this.set(label, (this.get(label) ?? 0) + 1);
  }

  get total(): number {
    return [...this.values()].reduce((sum, count) => sum + count, 0);
  }

  lines(): string[] {
    return [...this]
      .sort(([, a], [, b]) => b - a)
      .map(([label, count]) => `${String(count).padStart(8)}  ${printable(label)}`);
  }
}

/** The results of a run. A command counts once, and passes only if it does so on every engine that ran it. */
export class Tally {
  passed = 0;
  rewritten = 0;
  readonly failures: string[] = [];
  readonly skips = new Counts();
  readonly copied = new Counts();
  readonly checks = new Counts();

  fail(place: string, problem: string): void {
    this.failures.push(printable(`${place}: ${problem.replace(/\s*\n\s*/g, " ")}`));
  }

  report(): string {
    return [
      ...this.failures.map((failure) => `FAILED ${failure}`),
      "Checks run:",
      ...this.checks.lines(),
      `Functions rewritten: ${this.rewritten}`,
      `Functions copied: ${this.copied.total}`,
      ...this.copied.lines(),
      `Skipped: ${this.skips.total}`,
      ...this.skips.lines(),
      `${this.passed} passed, ${this.failures.length} failed, ${this.skips.total} skipped`,
    ].join("\n");
  }
}
