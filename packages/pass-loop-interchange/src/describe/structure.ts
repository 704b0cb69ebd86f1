// Cuts a nest into statements. Recursion follows the nesting of loops and tests, which the screen has bounded.
import { type Loop, Polynomial } from "@reknit/analysis";
import type { Block, Edge } from "@reknit/ir-core";
import type { Flow } from "../flow.js";
import { Refusal } from "../refusal.js";
import type { Level, Statement } from "./nest.js";

export interface Structure {
  readonly statements: Statement[];
  /** Each before those inside it. Their bounds are not set yet. */
  readonly levels: Level[];
  readonly owners: Map<Block, Statement>;
}

type Scope = Pick<Statement, "levels" | "predicates">;

export function findStructure(flow: Flow, root: Loop): Structure {
  const parser = new Parser(flow);
  parser.follow(root.entries[0], parser.open({ levels: [], predicates: [] }, []), flow.exitOf(root).target);
  if (parser.owners.size !== root.blockCount) throw new Refusal("irregular-flow");
  return parser;
}

class Parser implements Structure {
  readonly statements: Statement[] = [];
  readonly levels: Level[] = [];
  readonly owners = new Map<Block, Statement>();

  constructor(private readonly flow: Flow) {}

  open({ levels, predicates }: Scope, predecessors: Statement[]): Statement {
    const index = this.statements.length;
    this.statements.push({ index, levels, predicates, predecessors, blocks: [], spine: new Set(), exits: [] });
    return this.statements[index];
  }

  /** Goes on from an edge until `stop` or the back edge, and returns the statements that get there. */
  follow(start: Edge, first: Statement, stop: Block | undefined): Statement[] {
    let [edge, statement] = [start, first];
    const loop = this.flow.loopHeadedBy(edge.target);
    if (edge.target !== stop && loop !== undefined) {
      statement.exits = [edge];
      const level = this.#enter(loop, statement);
      statement = this.open(statement, [level.bottom]);
      edge = level.exit;
      if (edge.target !== stop && this.flow.forest.loopOf(edge.target) !== loop.parent) throw new Refusal("early-exit");
    }
    if (edge.target === stop || (statement.blocks.length === 0 && edge.args.length > 0)) {
      statement.exits = [edge];
      if (edge.target === stop) return [statement];
      statement = this.open(statement, [statement]);
    }
    return this.#through(edge.target, statement, stop);
  }

  #through(block: Block, statement: Statement, stop: Block | undefined): Statement[] {
    this.#claim(block, statement);
    statement.spine.add(block);
    const edges = this.flow.onward(block);
    if (edges.length === 0) {
      statement.exits = this.flow.forest.loopOf(block)?.backEdges ?? [];
      if (stop !== undefined || statement.exits[0]?.block !== block) throw new Refusal("irregular-flow");
      return [statement];
    }
    if (edges.length === 1) return this.follow(edges[0], statement, stop);

    const { blocks, join, hasLoop } = this.flow.fork(block);
    if (!hasLoop) {
      for (const inner of blocks) this.#claim(inner, statement);
      if (join !== stop) return this.#through(join, statement, stop);
      statement.exits = [block, ...blocks].flatMap((each) => each.outgoing).filter((edge) => edge.target === join);
      return [statement];
    }
    if (block.terminator.op.name !== "br_if") throw new Refusal("irregular-flow");
    const { levels, predicates } = statement;
    const ends = edges.flatMap((edge) =>
      this.follow(edge, this.open({ levels, predicates: [...predicates, { edge, levels }] }, [statement]), join),
    );
    return join === stop ? ends : this.#through(join, this.open(statement, ends), stop);
  }

  #enter(loop: Loop, before: Statement): Level {
    const path = [...before.levels];
    const { zero } = Polynomial;
    const level: Level = {
      loop,
      path,
      exit: this.flow.exitOf(loop),
      first: zero,
      last: zero,
      before,
      top: before,
      bottom: before,
    };
    path.push(level);
    this.levels.push(level);
    level.top = this.open({ levels: path, predicates: before.predicates }, [before]);
    [level.bottom] = this.#through(loop.header, level.top, undefined);
    level.top.predecessors.push(level.bottom);
    return level;
  }

  #claim(block: Block, statement: Statement): void {
    if (this.owners.has(block)) throw new Refusal("irregular-flow");
    this.owners.set(block, statement);
    statement.blocks.push(block);
  }
}
