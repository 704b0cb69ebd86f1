import type { Handler, TagHandle } from "@reknit/ir-core";

/** One `catch` of either encoding. It gets its handler when the first call or throw can reach it. */
export interface Clause {
  readonly tag: TagHandle | undefined;
  readonly makeHandler: () => Handler;
  handler: Handler | undefined;
}

/** Copying a short list spares sites a walk through deep nests. Copying long ones would be quadratic. */
const MAX_COPIED_CLAUSES = 64;

/** The clauses that surround a piece of code, innermost first. */
export class CatchScope {
  private readonly clauses: readonly Clause[];
  private readonly outer: CatchScope | undefined;
  private siteHandlers: readonly Handler[] | undefined;

  constructor(clauses: readonly Clause[], outer: CatchScope | undefined) {
    this.clauses = clauses;
    this.outer = outer;
    if (outer !== undefined && outer.outer === undefined && outer.clauses.length <= MAX_COPIED_CLAUSES) {
      this.clauses = this.visibleClauses();
      this.outer = undefined;
    }
  }

  /** The handlers of a call or a throw here. */
  handlers(): readonly Handler[] {
    this.siteHandlers ??= this.visibleClauses().map((clause) => {
      clause.handler ??= clause.makeHandler();
      return clause.handler;
    });
    return this.siteHandlers;
  }

  /** Leaves out a clause whose tag an earlier one takes, and all after one that takes everything. */
  private visibleClauses(): Clause[] {
    const byTag = new Map<TagHandle | undefined, Clause>();
    for (let scope: CatchScope | undefined = this; scope !== undefined; scope = scope.outer) {
      for (const clause of scope.clauses) {
        if (!byTag.has(clause.tag)) byTag.set(clause.tag, clause);
        if (clause.tag === undefined) return [...byTag.values()];
      }
    }
    return [...byTag.values()];
  }
}
