// Runs the two vectorizers on a kernel, and claims that the vector code which they write does what the kernel does.
import { type Func, type Instruction, type OperatorName, runPasses } from "@reknit/ir-core";
import loopVectorize from "@reknit/pass-loop-vectorize";
import type { LaneAccess, LaneInput } from "../../../../packages/loops/dist/codegen/lanes/lanes.js";
import { planLanes } from "../../../../packages/loops/dist/codegen/lanes/plan.js";
import { orRefusal, Refusal } from "../../../../packages/loops/dist/refusal.js";
import type { Claim, Theorem } from "../claim.js";
import { Inexpressible } from "../meaning/operators.js";
import { addressIn, Kernel, type Place } from "./kernel.js";

/** One run of a loop's vector body. The guard before a loop has shown that its iterations do not trap. */
function inLoop(kernel: Kernel): Func | undefined {
  const slots = [...kernel.places.keys()];
  const first = kernel.params.length;
  const body = kernel.define(
    slots.map(() => "i32"),
    (builder) => kernel.emit(builder, (slot) => builder.params[first + slots.indexOf(slot)]),
  );
  const placeOf = ({ args }: Instruction): Place => kernel.places.get(slots[args[0].index - first]) as Place;
  const accesses = new Map<Instruction, LaneAccess>();
  for (const access of body.entry.instructions().filter(({ op }) => op.accessBytes > 0)) {
    const { array, offset, stride } = placeOf(access);
    accesses.set(access, { stream: array, offset: BigInt(offset), stride: BigInt(stride), isAlwaysInBounds: true });
  }
  const inputs = body.entry.params.map(({ index }): LaneInput => ({ kind: index < first ? "uniform" : "address" }));
  const plan = orRefusal(() => planLanes({ body, inputs, outputs: [], accesses, width: kernel.iterations }));
  if (plan instanceof Refusal) return undefined;
  return kernel.define(
    [],
    (builder) => {
      plan.write({
        builder,
        input: (index) => [builder.params[index]],
        access: (access, lane, bytes, write) => write(builder.i32(0), BigInt(addressIn(placeOf(access), lane)) + bytes),
        leaveIf() {
          throw new Inexpressible("the vector code leaves its loop");
        },
      });
      return undefined;
    },
    body.module,
  );
}

function inStraightLine(kernel: Kernel): Func | undefined {
  const { module, handle } = kernel.unrolled();
  runPasses(module, { passes: [loopVectorize({ force: true })] });
  const fn = module.lift(handle) as Func;
  return fn.entry.instructions().some(({ op }) => op.feature === "simd128") ? fn : undefined;
}

const VECTORIZERS = {
  "in a loop": { vectorize: inLoop, traps: "unless-trapped" },
  unrolled: { vectorize: inStraightLine, traps: "exactly" },
} as const;

/** The vectorizer must fire, or else the proof would be of the scalar code. */
export function kernelClaim(form: keyof typeof VECTORIZERS, text: string): Claim {
  const state = (): Theorem => {
    const { vectorize, traps } = VECTORIZERS[form];
    const kernel = new Kernel(text);
    const vectorized = vectorize(kernel);
    if (vectorized === undefined) throw new Inexpressible("the vectorizer did not fire");
    return kernel.equivalence(vectorized, traps);
  };
  return { name: `${form}: ${text}`, state };
}

/** The loop must come out with this operator, or else the proof would not be of the idiom. */
export function idiomClaim(idiom: OperatorName, text: string): Claim {
  const state = (): Theorem => {
    const kernel = new Kernel(text);
    const loop = inLoop(kernel);
    if (!loop?.entry.instructions().some(({ op }) => op.name === idiom))
      throw new Inexpressible("the idiom did not fire");
    return kernel.equivalence(loop, "unless-trapped");
  };
  return { name: `${idiom} for ${text}`, state };
}
