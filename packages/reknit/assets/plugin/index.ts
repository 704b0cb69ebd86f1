// Multiplying by a power of two becomes a shift. Replace this with your own pass.
//
//   %y = i32.mul %x, 8   =>   %y = i32.shl %x, 3
import { definePass, option } from "@reknit/ir-core";

export default definePass({
  name: "plugin-name",
  apiVersion: 1,
  description: "Turn multiplications by powers of two into shifts",
  options: { maxShift: option.int({ default: 30, min: 1, max: 30, description: "The longest shift to make" }) },
  runFunction(fn, context) {
    for (const instruction of fn.blocks().flatMap((block) => block.instructions())) {
      if (instruction.op.name !== "i32.mul") continue;
      const [value, factor] = instruction.args;
      const constant = factor.instruction?.imm;
      const shift = constant?.kind === "i32" ? Math.log2(constant.value) : Number.NaN;
      if (!Number.isInteger(shift) || shift > context.options.maxShift) {
        context.missed(instruction, { code: "other-factor", message: "the factor is not a small power of two" });
        continue;
      }
      const cursor = fn.before(instruction);
      fn.replaceAllUses(instruction.results[0], cursor.op("i32.shl", [value, cursor.i32(shift)]));
      fn.remove(instruction);
      context.applied(instruction, { code: "shifted", message: `multiplying by ${2 ** shift} became a shift` });
    }
  },
});
