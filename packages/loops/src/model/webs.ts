// Groups the parameters of loops and joins that are one variable of the source, such as a sum, into one scalar each.
import type { Value } from "@reknit/ir-core";
import type { Draft } from "./draft.js";
import type { Scalar } from "./nest.js";
import type { Fragment } from "./structure.js";

/** A scalar, with what it stands for in the loop's copy. */
export interface Web extends Scalar {
  /** Parameters, or else the one value that a fragment makes. */
  readonly members: readonly Value[];
  /** The fragment that copies that one value there. */
  readonly maker?: Fragment;
}

export class Webs {
  readonly #webs: Web[];
  /** By fragment: the values that a web is sure to hold when it starts. */
  readonly #contents = new Map<Web, ReadonlySet<Value>[]>();

  constructor(
    private readonly draft: Draft,
    params: readonly Value[],
  ) {
    const groups = new Map(params.map((param) => [param, [param]]));
    const join = (a: Value, b: Value): void => {
      const [first, second] = [groups.get(a) ?? [a], groups.get(b) ?? [b]];
      const clash = (value: Value): boolean => first.some((other) => other.definition === value.definition);
      if (first === second || second.some(clash)) return;
      const both = [...first, ...second];
      for (const value of both) groups.set(value, both);
    };
    for (const param of params) {
      for (const edge of param.block.incoming) {
        const arg = edge.args[param.index];
        if (!draft.root.isInvariant(arg)) join(param, arg);
      }
    }
    this.#webs = [...new Set(groups.values())].map((group) => ({
      type: group[0].type,
      members: group.filter((value) => params.includes(value)),
    }));
    for (const web of this.#webs) this.#contents.set(web, this.#trace(web));
  }

  holding(value: Value, fragment: Fragment): Web | undefined {
    return this.#webs.find((web) => this.#contents.get(web)?.[fragment.index].has(value));
  }

  /** Whether a fragment between these two in the text writes the web, on whichever way it lies. */
  isWrittenBetween(web: Web, from: Fragment, to: Fragment): boolean {
    return this.draft.structure.fragments
      .slice(from.index, to.index)
      .some((each) => this.written(web, each) !== undefined);
  }

  /** What a fragment puts in a web, by exit. Undefined if it leaves the web as it is. */
  written(web: Web, fragment: Fragment): Value[] | undefined {
    const args = argsFor(web, fragment);
    const held = this.#contents.get(web)?.[fragment.index];
    return args?.every((arg) => held?.has(arg)) ? undefined : args;
  }

  #trace(web: Web): Set<Value>[] {
    const { fragments, ends } = this.draft.structure;
    const [before, after]: Set<Value>[][] = [[], []];
    for (const fragment of fragments) {
      const [dimension] = [...ends].find(([, { top }]) => top === fragment) ?? [];
      const own = web.members.find(({ block }) => block === fragment.blocks[0]);
      const earlier = fragment.predecessors.filter(({ index }) => index < fragment.index);
      const [first = [], ...others] = earlier.map(({ index }) => after[index]);
      let held = [...first].filter((value) => others.every((other) => other.has(value)));
      if (dimension !== undefined && web.members.some(({ block }) => dimension.loop.contains(block))) held = [];
      before.push(new Set(own === undefined ? held : [...held, own]));

      const args = argsFor(web, fragment);
      const keeps = args === undefined || args.every((arg) => before[fragment.index].has(arg));
      after.push(keeps ? before[fragment.index] : new Set(args.every((arg) => arg === args[0]) ? args : []));
    }
    return before;
  }
}

/** The last fragment of a loop passes its values on even in the last iteration, for the code after the loop. */
function argsFor({ members }: Web, { exits }: Fragment): Value[] | undefined {
  const param = members.find(({ block }) => block === exits[0]?.target);
  return param && exits.map(({ args }) => args[param.index]);
}
