/**
 * Sets of disjoint half-open ranges, numbered from 0. Each is a treap in shared arrays: a query takes logarithmic time,
 * and a merge moves the smaller set, so a set that thousands of others join stays cheap.
 */
export class RangeSets {
  /** By set. Range 0 stands for none. */
  private readonly roots: number[];
  private readonly firsts: number[];
  private readonly counts: number[];
  /** By range. */
  private readonly starts: number[] = [0];
  private readonly ends: number[] = [0];
  private readonly lefts: number[] = [0];
  private readonly rights: number[] = [0];
  private readonly nexts: number[] = [0];

  constructor(setCount: number) {
    this.roots = new Array(setCount).fill(0);
    this.firsts = this.roots.slice();
    this.counts = this.roots.slice();
  }

  /** The range must not overlap the set. */
  add(set: number, start: number, end: number): void {
    while (this.roots.length <= set) for (const list of [this.roots, this.firsts, this.counts]) list.push(0);
    this.starts.push(start);
    this.ends.push(end);
    this.lefts.push(0);
    this.rights.push(0);
    this.insert(set, this.nexts.push(0) - 1);
  }

  overlapsRange(set: number, start: number, end: number): boolean {
    for (let range = this.roots[set]; range !== 0; ) {
      if (end <= this.starts[range]) range = this.lefts[range];
      else if (start >= this.ends[range]) range = this.rights[range];
      else return true;
    }
    return false;
  }

  overlap(a: number, b: number): boolean {
    const small = this.counts[a] < this.counts[b] ? a : b;
    const large = small === a ? b : a;
    for (let range = this.firsts[small]; range !== 0; range = this.nexts[range]) {
      if (this.overlapsRange(large, this.starts[range], this.ends[range])) return true;
    }
    return false;
  }

  /** Moves the ranges of `from` into `into`. The two must not overlap. */
  merge(into: number, from: number): void {
    const { roots, firsts, counts } = this;
    let range = firsts[from];
    if (counts[from] > counts[into]) {
      range = firsts[into];
      roots[into] = roots[from];
      firsts[into] = firsts[from];
      counts[into] = counts[from];
    }
    roots[from] = firsts[from] = counts[from] = 0;
    while (range !== 0) {
      const next = this.nexts[range];
      this.insert(into, range);
      range = next;
    }
  }

  /** Where a set that is not empty starts and ends. */
  hull(set: number): { start: number; end: number } {
    let first = this.roots[set];
    let last = first;
    while (this.lefts[first] !== 0) first = this.lefts[first];
    while (this.rights[last] !== 0) last = this.rights[last];
    return { start: this.starts[first], end: this.ends[last] };
  }

  private insert(set: number, range: number): void {
    const { starts, lefts, rights } = this;
    this.nexts[range] = this.firsts[set];
    this.firsts[set] = range;
    this.counts[set]++;
    const start = starts[range];
    const priority = priorityOf(range);
    let links = this.roots;
    let owner = set;
    let rest = links[owner];
    for (; rest !== 0 && priorityOf(rest) > priority; rest = links[owner]) {
      links = start < starts[rest] ? lefts : rights;
      owner = rest;
    }
    links[owner] = range;
    // What hung there splits into the new range's two subtrees.
    let before = range;
    let after = range;
    lefts[range] = rights[range] = 0;
    while (rest !== 0) {
      if (starts[rest] < start) {
        (before === range ? lefts : rights)[before] = rest;
        before = rest;
        rest = rights[before];
        rights[before] = 0;
      } else {
        (after === range ? rights : lefts)[after] = rest;
        after = rest;
        rest = lefts[after];
        lefts[after] = 0;
      }
    }
  }
}

function priorityOf(range: number): number {
  const mixed = Math.imul(range, 0x9e3779b1);
  return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b);
}
