// An inode's status, as the calls for descriptors and for paths both read and set it.
import { errno, fail, type GuestMemory } from "./abi.js";
import type { Inode, Status } from "./files/entries.js";
import { type System, wallClock } from "./system.js";

export function writeStatus(memory: GuestMemory, address: number, status: Status): void {
  const { device, inode, type, links, size, accessed, modified, changed } = status;
  memory.writeU64(address, device, inode, BigInt(type), links, size, accessed, modified, changed);
}

/** `which` has two bits for each time: take the given one, or the present. */
export function setTimes(inode: Inode, system: System, given: readonly [bigint, bigint], which: number): void {
  const { accessed, modified } = inode.status();
  const [newAccessed, newModified] = [accessed, modified].map((old, at) => {
    const choice = (which >> (2 * at)) & 3;
    if (choice === 3) fail(errno.inval);
    return choice === 0 ? old : choice === 1 ? given[at] : system.now(wallClock);
  });
  inode.setTimes(newAccessed, newModified);
}
