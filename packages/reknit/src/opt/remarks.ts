import { printable, type Remark, type SourcePosition } from "@reknit/ir-core";
import { readableMessage, readableName } from "../report/names.js";

export const fileAndLine = ({ file, line }: SourcePosition): string => `${printable(file)}:${line}`;

/** A remark on one line, as compilers print them, so that editors can follow it. */
export function describeRemark(remark: Remark): string {
  const { source, offset, coreModule, functionIndex, functionName, pass, kind, code, message } = remark;
  const name = functionIndex === undefined ? "(module)" : readableName(functionName ?? `function ${functionIndex}`);
  const owner = coreModule === undefined ? name : `${name} of core module ${coreModule}`;
  const place =
    source === undefined
      ? `${owner}${offset === undefined ? "" : ` at 0x${offset.toString(16)}`}`
      : `${fileAndLine(source)}${source.column === undefined ? "" : `:${source.column}`}: ${owner}`;
  return printable(`${place}: ${pass} ${kind}: ${readableMessage(message)} [${code}]`);
}
