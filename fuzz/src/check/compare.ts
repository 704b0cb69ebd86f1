import { formatOutcome, formatValue, type HostCall, type Outcome, trapClass, type Value } from "@reknit/engines";
import { isCutShort, type Observation, type State } from "./observe.js";

/** How much more fuel than the original a result gets before it counts as endless. */
export const GENEROSITY = 30;

export interface Mismatch {
  /** The position of the call that shows it. */
  readonly call: number;
  /** Whether all that differs is that only the original ran out of fuel. */
  readonly isOnlyFuel: boolean;
  readonly message: string;
}

interface Leeway {
  /** Whether to tell traps apart only as V8 does. */
  readonly coarseTraps?: boolean;
  /** Whether the run may overflow the stack where the original did not. By default it may. */
  readonly mayOverflow?: boolean;
}

/** The first thing that a run did differently from the original's. */
export function firstMismatch(
  original: readonly Observation[],
  actual: readonly Observation[],
  { coarseTraps = false, mayOverflow = true }: Leeway = {},
): Mismatch | undefined {
  for (let call = 0; call < Math.min(original.length, actual.length); call++) {
    const [expected, got] = [original[call], actual[call]];
    if (overflowed(expected) || (overflowed(got) && (mayOverflow || isCutShort(expected.outcome)))) return undefined;
    // Each engine has its own limit on arrays, and wasmtime first charges fuel for the elements.
    const isTooLarge = expected.outcome.kind === "trapped" && expected.outcome.trap === "allocation-too-large";
    if (isTooLarge && got.outcome.kind === "out-of-fuel") return undefined;
    const [was, is] = [expected, got].map(({ outcome }) => describeOutcome(outcome, coarseTraps));
    if (was !== is)
      return { call, isOnlyFuel: isCutShort(expected.outcome), message: `${is}, but the original ${was}` };
    if (isCutShort(expected.outcome)) return undefined;
    const difference = traceDifference(expected.hostCalls, got.hostCalls) ?? stateDifference(expected, got);
    if (difference) return { call, isOnlyFuel: false, message: `${is}, and ${difference}` };
  }
  return undefined;
}

const overflowed = ({ outcome }: Observation): boolean => outcome.kind === "trapped" && isCutShort(outcome);

/** The bits of a NaN are not part of a program's behaviour. */
const withoutNanBits = (text: string): string => text.replace(/:nan:0x\w+/g, ":nan");

const describeValues = (values: readonly Value[]): string => withoutNanBits(values.map(formatValue).join(" "));

function describeOutcome(outcome: Outcome, coarseTraps: boolean): string {
  const isCoarsened = coarseTraps && outcome.kind === "trapped";
  return withoutNanBits(formatOutcome(isCoarsened ? { ...outcome, trap: trapClass(outcome.trap) } : outcome));
}

function traceDifference(expected: readonly HostCall[], got: readonly HostCall[]): string | undefined {
  for (let at = 0; at < Math.max(expected.length, got.length); at++) {
    const [was, is] = [expected[at], got[at]].map((call) =>
      call ? `${JSON.stringify(call.name)}(${describeValues(call.args)})` : "missing",
    );
    if (was !== is) return `host call ${at + 1} is ${is} instead of ${was}`;
  }
  return undefined;
}

/** A module pass may export more than the original did, but not less. */
function stateDifference(expected: Observation, got: Observation): string | undefined {
  for (const [label, was] of expected.state) {
    const difference = contentDifference(was, got.state.get(label));
    if (difference) return `${label} ${difference}`;
  }
  return undefined;
}

function contentDifference(was: State, is: State | undefined): string | undefined {
  if (is === undefined) return "is no longer exported";
  if (was.length !== is.length) return `has the size ${is.length} instead of ${was.length}`;
  if (was instanceof Uint8Array && is instanceof Uint8Array) {
    if (Buffer.compare(was, is) === 0) return undefined;
    const at = was.findIndex((byte, index) => byte !== is[index]);
    const [before, after] = [was, is].map((bytes) => Buffer.from(bytes.subarray(at, at + 8)).toString("hex"));
    return `holds ${after} instead of ${before} from byte ${at}`;
  }
  const [before, after] = [was, is].map((values) => describeValues(values as readonly Value[]));
  return before === after ? undefined : `holds ${after} instead of ${before}`;
}
