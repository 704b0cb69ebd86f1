// Bugs in passes that no generator was written for, as a stranger's plugin would be. Steering has to find the way.
import { type MutantList, probe } from "../mutant.js";

const unroll = { file: "unroll.js", campaign: probe("unroll") };

export default {
  campaign: probe("divide"),
  mutants: [
    {
      name: "the short unsigned reciprocal may be an eighth too coarse",
      file: "divide.js",
      find: "2n * error <= 1n << log",
      replace: "16n * error <= 9n << log",
    },
    {
      name: "the signed reciprocal of a divisor above 16 lacks a bit",
      file: "divide.js",
      find: "31n + log2Above(size)",
      replace: "(size > 16n && (size & (size - 1n)) > 0n ? 30n : 31n) + log2Above(size)",
    },
    {
      name: "dividing by -1 no longer overflows",
      file: "divide.js",
      find: "divisor >= -1n &&",
      replace: "divisor >= 0n &&",
    },
    {
      ...unroll,
      name: "trips are counted as if an unsigned test were signed",
      find: "const [first, second] = args.map(read);",
      replace: `const flip = (it) => (it && op.name === "i32.lt_u" ? { ...it, value: it.value ^ (1 << 31) } : it);
        const [first, second] = args.map(read).map(flip);`,
    },
    {
      ...unroll,
      name: "carried values are updated one after another",
      find: "values.set(param, next[param.index])",
      replace:
        "values.set(param, back.args[param.index].instruction ? next[param.index] : valueFor(back.args[param.index]))",
    },
    {
      ...unroll,
      name: "code after the loop sees the first copy's parameters",
      find: "param.uses()",
      replace: "param.uses().filter(({ user }) => user.block === block)",
    },
  ],
} satisfies MutantList;
