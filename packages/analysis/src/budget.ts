/** Thrown from deep in a search, and caught where the search began. */
export class OutOfBudget extends Error {}

/** The work that a search may still do, in units of about one instruction looked at. */
export class SearchBudget {
  constructor(private left: number) {}

  get isSpent(): boolean {
    return this.left < 0;
  }

  /** Allows more work. */
  grant(units: number): void {
    this.left += units;
  }

  /** For work that cannot stop midway. */
  charge(units: number): void {
    this.left -= units;
  }

  /** @internal Throws `OutOfBudget`. */
  spend(units: number): void {
    this.left -= units;
    if (this.left < 0) throw new OutOfBudget();
  }
}
