import type { Loop } from "@reknit/analysis";
import type { Block, Func } from "@reknit/ir-core";
import { simplifyControlFlow } from "@reknit/transform";

const returns = (block: Block): boolean => block.terminator.op.name === "return";

/** Whether some exits return on the spot, while another goes to a return that it shares. */
export function returnsUnevenly({ exits }: Loop): boolean {
  const targets = exits.map(({ target }) => target);
  const isAlone = (block: Block): boolean => block.incoming.length === 1;
  const joinsOthers = (block: Block): boolean =>
    isAlone(block) ? block.terminator.op.name === "br" && returns(block.outgoing[0].target) : returns(block);
  return targets.length > 2 && targets.some((block) => isAlone(block) && returns(block)) && targets.some(joinsOthers);
}

/** Leaves the function with one `return`. */
export function mergeReturns(fn: Func): void {
  const old = fn.blocks().filter(returns);
  const exit = fn.addBlock();
  fn.atEnd(exit).return(fn.handle.type.results.map((type) => fn.addParam(exit, type)));
  for (const { terminator } of old) {
    fn.before(terminator).br(exit, terminator.args);
    fn.remove(terminator);
  }
  simplifyControlFlow(fn);
}
