// Carries the arguments of side entries through a loop's header. A side entry has no values for the header's own
// parameters, so those are free for it to use, and the loop needs no more registers than it had.
import { type Block, type Edge, sameImmediate, type Value, type ValueType } from "@reknit/ir-core";
import type { Cycle, Cycles } from "./find.js";

/** What some edges pass to the header together, by the parameter's index. */
export type Slots = Map<number, Value>;

export class Carrier {
  private readonly header: Block;
  private readonly origins = new Map<Value, Value | undefined>();

  constructor(
    private readonly cycles: Cycles,
    cycle: Cycle,
    private readonly addParam: (type: ValueType) => Value,
    private readonly selector: Value,
  ) {
    this.header = cycle.header;
  }

  /**
   * Finds parameters for the arguments of edges that leave one block. Returns what they pass, and what each target
   * gets from the header: parameters, and constants that are cheaper to repeat.
   */
  carry(edges: readonly Edge[]): { slots: Slots; onward: Value[][] } {
    const slots: Slots = new Map();
    const carriers = new Map<Value, Value>();
    const onward = edges.map((edge) => [...edge.args]);
    const direct = edges[0].instruction.edges.find(({ target }) => target === this.header);
    const take = (param: Value | undefined, arg: Value): Value | undefined => {
      if (param === undefined || param === this.selector || param.type !== arg.type) return undefined;
      if (!isSame(slots.get(param.index) ?? arg, arg)) return undefined;
      slots.set(param.index, arg);
      if (!carriers.has(arg)) carriers.set(arg, param);
      return param;
    };
    // In this order each value keeps the local that it has in the loop, and no constant is in the way.
    const choices = [
      (arg: Value, param: Value) => (arg.instruction?.isConstant ? undefined : take(this.originOf(param), arg)),
      (arg: Value) => {
        if (arg.instruction?.isConstant) return undefined;
        const { params } = this.header;
        const usual = direct && params[direct.args.indexOf(arg)];
        const isFree = (param: Value): boolean => !slots.has(param.index) && take(param, arg) !== undefined;
        return carriers.get(arg) ?? take(usual, arg) ?? params.find(isFree) ?? take(this.addParam(arg.type), arg);
      },
      (arg: Value, param: Value) => take(this.originOf(param), arg),
    ];
    const isPlaced = edges.map((edge) => new Uint8Array(edge.args.length));
    for (const choose of choices) {
      for (const [at, { args, target }] of edges.entries()) {
        for (const [index, arg] of args.entries()) {
          const param = isPlaced[at][index] ? undefined : choose(arg, target.params[index]);
          if (param === undefined) continue;
          onward[at][index] = param;
          isPlaced[at][index] = 1;
        }
      }
    }
    return { slots, onward };
  }

  /** The header's parameter that a value derives from on one way through the loop. It is only a preference. */
  private originOf(start: Value): Value | undefined {
    const { cycles, header, origins } = this;
    const chain: Value[] = [];
    let value: Value | undefined = start;
    while (value !== undefined && value.definition !== header && !origins.has(value)) {
      chain.push(value);
      const { definition, type }: Value = value;
      if (cycles.position(value.block) < cycles.position(header) || definition.kind === "edge") value = undefined;
      else if (definition.kind === "block") value = cycles.treeEdge(definition)?.args[value.index];
      else value = definition.op.pure && definition.args[0]?.type === type ? definition.args[0] : undefined;
    }
    const origin = value === undefined || value.definition === header ? value : origins.get(value);
    for (const link of chain) origins.set(link, origin);
    return origin;
  }
}

function isSame(a: Value, b: Value): boolean {
  if (a === b) return true;
  const [first, second] = [a.instruction, b.instruction];
  return first?.isConstant === true && first.op === second?.op && sameImmediate(first.imm, second.imm);
}
