// What a function's code says of calls and tables, without lifting it.
import type { CallSite, Func, FunctionHandle, Outline } from "@reknit/ir-core";
import { loops } from "../loops.js";

export interface Sites extends Pick<Outline, "calls" | "writesTables"> {
  /** It may also call any function whose reference exists. */
  readonly isOpaque: boolean;
}

export function sitesOf({ body }: FunctionHandle): Sites {
  if (body === undefined) return { calls: [], writesTables: false, isOpaque: false };
  if (body.kind === "ir") return sitesIn(body);
  if (body.outline !== undefined) return { ...body.outline, isOpaque: false };
  const entities = body.references().map(({ entity }) => entity);
  return {
    calls: entities.flatMap((callee) => (callee.kind === "function" ? { callee, loopDepth: 0, isDeadEnd: false } : [])),
    writesTables: entities.some(({ kind }) => kind === "table"),
    isOpaque: true,
  };
}

function sitesIn(fn: Func): Sites {
  const calls: CallSite[] = [];
  let writesTables = false;
  for (const block of fn.blocks()) {
    for (let at = block.first; at !== undefined; at = at.next) {
      writesTables ||= at.op.name !== "table.grow" && at.op.writes.includes("table");
      if (!at.op.calls) continue;
      const loopDepth = fn.get(loops).loopOf(block)?.depth ?? 0;
      calls.push({ callee: at.imm as CallSite["callee"], loopDepth, isDeadEnd: at.next?.op.name === "unreachable" });
    }
  }
  return { calls, writesTables, isOpaque: false };
}
