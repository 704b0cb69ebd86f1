import { type Edge, type Func, printFunction } from "@reknit/ir-core";
import type { Stage } from "./data.js";
import { readableName } from "./names.js";

export function picture(title: string, fn: Func): Stage {
  const listing = printFunction(fn, { ids: true }).replace(
    /\$(?:(_[ZR][\w.]+)|"([^"\\\n]+)")/g,
    (_, bare?: string, quoted?: string) => `$"${readableName(bare ?? quoted ?? "")}"`,
  );
  // Only the header, the labels and the closing brace start at the margin.
  const [header, ...texts] = listing.split(/\n(?=\S)/);
  const blocks = fn.blocks();
  const positions = new Map(blocks.map((block, position) => [block, position]));
  return {
    title,
    header,
    blocks: blocks.map((block, position) => ({
      label: texts[position].split(/[(:]/, 1)[0],
      text: texts[position],
      edges: block.outgoing.map((edge) => ({
        to: positions.get(edge.target) as number,
        caption: captionOf(edge),
        isHandler: edge.isHandler,
      })),
    })),
  };
}

function captionOf({ instruction, index, isHandler }: Edge): string {
  if (instruction.isGuard) return index === 0 ? "fast" : "fallback";
  if (isHandler) return "catch";
  return instruction.op.name === "br_if" ? (index === 0 ? "yes" : "no") : "";
}
