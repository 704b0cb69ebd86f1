import { type Calls, Errno, errno } from "./abi.js";
import type { DescriptorTable } from "./descriptors.js";
import { checkClock, type System } from "./system.js";

const subscriptionSize = 48;
const eventSize = 32;
const eventTypes = { clock: 0, read: 1, write: 2 };

interface Subscription {
  readonly userData: bigint;
  readonly type: number;
  readonly error: number;
  /** How long until it is ready. A stream or a file always is. */
  readonly wait: bigint;
}

export function pollCall(open: DescriptorTable, system: System): Calls<"poll_oneoff"> {
  const subscribe = (bytes: Buffer): Subscription => {
    const [userData, type, subject] = [bytes.readBigUInt64LE(0), bytes[8], bytes.readUInt32LE(16)];
    if (type > eventTypes.write) throw new Errno(errno.inval);
    if (type !== eventTypes.clock) {
      const isAble = open.get(subject)?.[type === eventTypes.read ? "read" : "write"];
      return { userData, type, error: isAble ? 0 : errno.badf, wait: 0n };
    }
    const [clock, isAbsolute] = [checkClock(subject), (bytes[40] & 1) !== 0];
    const wait = bytes.readBigUInt64LE(24) - (isAbsolute ? system.now(clock) : 0n);
    return { userData, type, error: 0, wait: wait > 0n ? wait : 0n };
  };
  return {
    poll_oneoff(memory, input, output, count, result): void {
      if (count === 0) throw new Errno(errno.inval);
      const bytes = memory.read(input, count * subscriptionSize);
      const all = Array.from({ length: count }, (_, at) => subscribe(bytes.subarray(at * subscriptionSize)));
      const [soonest] = BigUint64Array.from(all, ({ wait }) => wait).sort();
      system.sleep(soonest);
      const ready = all.filter(({ wait }) => wait === soonest);
      for (const [at, { userData, type, error }] of ready.entries()) {
        const available = type === eventTypes.clock ? 0n : 1n;
        memory.writeU64(output + at * eventSize, userData, BigInt(error | (type << 16)), available, 0n);
      }
      memory.writeU32(result, ready.length);
    },
  };
}
