// A global that the nest writes becomes a value, and is written once on the way out. A shadow stack's pointer then
// turns out not to move, and a global total to be a reduction.
import { Builder, type GlobalHandle } from "@reknit/ir-core";
import { splitEdge } from "@reknit/transform";
import { placeOf, Refusal } from "../refusal.js";
import { instructionsOf } from "../screen.js";
import { isDeadEnd } from "./rotate.js";
import type { WorkingCopy } from "./working-copy.js";

export function promoteGlobals(copy: WorkingCopy): void {
  const { fn } = copy;
  const door = copy.door();
  const { root } = copy;
  const touches = instructionsOf(root).filter(({ imm }) => imm.kind === "global");
  const globals = [...new Set(touches.map(({ imm }) => imm as GlobalHandle))];
  if (globals.length === 0) return;
  // Two imports may be one global.
  if (globals.filter((global) => global.import).length > 1) throw new Refusal("side-effect", placeOf(touches[0]));

  copy.used.add("globals-promoted");
  // The final guard rules out every exit but the last, so one that ends in a trap need not write.
  const landings = root.exits.filter((exit) => !isDeadEnd(exit.target)).map((exit) => splitEdge(fn, exit));
  const builder = new Builder(fn, door.block);
  const variables = new Map(globals.map((global) => [global, builder.variable(global.type)]));
  for (const [global, variable] of variables) builder.set(variable, fn.before(door).op("global.get", [], global));
  for (const instruction of touches) {
    const variable = variables.get(instruction.imm as GlobalHandle);
    if (variable === undefined) continue;
    builder.switchTo(instruction.block);
    if (instruction.op.name === "global.set") builder.set(variable, instruction.args[0]);
    else fn.replaceAllUses(instruction.results[0], builder.get(variable));
    fn.remove(instruction);
  }
  for (const landing of landings) {
    builder.switchTo(landing);
    for (const [global, variable] of variables) {
      if (global.mutable) fn.before(landing.terminator).emit("global.set", [builder.get(variable)], global);
    }
  }
  builder.finish();
}
