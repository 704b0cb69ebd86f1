// Trying a loop splits and measures the blocks that it touches, and a chain is proved from the start of its block. On a
// giant block each candidate would cost as much as all the code, so it is cut up first. `cleanUp` joins the pieces again.
import type { Func } from "@reknit/ir-core";

/** In instructions. No piece is more than twice as long. */
const PIECE = 2048;

export function cutLongBlocks(fn: Func): void {
  for (const block of fn.instructionIdBound > PIECE ? fn.blocks() : []) {
    // From the end, so that each instruction moves once.
    let length = 0;
    for (let at = block.last; at?.previous !== undefined; ) {
      const { previous } = at;
      // The search sees through a jump that follows an effect, but not through one amid loads.
      const limit = previous.op.calls || previous.op.writes.length > 0 ? PIECE : 2 * PIECE;
      if (++length >= limit) {
        fn.splitBefore(at);
        length = 0;
      }
      at = previous;
    }
  }
}
