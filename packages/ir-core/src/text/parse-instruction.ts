// The syntax of one instruction. Names are not looked up yet, since blocks may come in any order.
import type { TagHandle } from "../module/entities.js";
import type { Immediate } from "../operators/immediates.js";
import type { Operator } from "../operators/table.js";
import { looksLikeNumber, parseInteger } from "./constants.js";
import type { Line } from "./line.js";
import { parseOperator } from "./parse-operator.js";
import type { ParseScope } from "./parse-scope.js";

/** A value's name, a block's label or a number, with its place on the line. */
export interface Word {
  readonly text: string;
  readonly start: number;
}

export interface EdgeSyntax {
  readonly tag: TagHandle | undefined;
  readonly outputs: readonly Word[];
  readonly label: Word;
  readonly args: readonly Word[];
}

export interface InstructionSyntax {
  readonly line: Line;
  readonly start: number;
  readonly results: readonly Word[];
  readonly op: Operator;
  readonly imm: Immediate;
  readonly args: readonly Word[];
  readonly edges: readonly EdgeSyntax[];
  weights?: readonly number[];
  isGuard?: boolean;
  offset?: number;
}

export function isLabel(text: string): boolean {
  return /^[A-Za-z_][\w.]*$/.test(text) && !looksLikeNumber(text);
}

const isValueName = (text: string): boolean => text[0] === "%";
const isOperand = (text: string): boolean => isValueName(text) || looksLikeNumber(text);

function readWord(line: Line, wanted: string, accepts: (text: string) => boolean): Word {
  const { start } = line;
  return line.read(wanted, (text) => (accepts(text) ? { text, start } : undefined));
}

export const readValueName = (line: Line): Word => readWord(line, "a name that starts with %", isValueName);
export const readBlockLabel = (line: Line): Word => readWord(line, "a block's label", isLabel);
const readOperand = (line: Line): Word => readWord(line, "a value or a number", isOperand);

export function parseInstruction(scope: ParseScope, line: Line): InstructionSyntax {
  const { start } = line;
  const results: Word[] = [];
  if (isValueName(line.token)) {
    do results.push(readValueName(line));
    while (line.eat(","));
    line.expect("=");
  }
  const { op, imm } = parseOperator(scope, line);
  const args: Word[] = [];
  const edges: EdgeSyntax[] = [];
  const isBranch = op.name === "br" || op.name === "br_if" || op.name === "br_table";
  // The comma between the immediate and the first operand is optional.
  if (line.eat(",") || isOperand(line.token) || (isBranch && isLabel(line.token))) {
    do {
      if (isBranch && (edges.length > 0 || isLabel(line.token))) edges.push(readEdge(line, undefined));
      else args.push(readOperand(line));
    } while (line.eat(","));
  }
  if (op.ends === "when-caught" && line.eat("to")) edges.push(readEdge(line, undefined));
  while (line.token === "catch" || line.token === "catch_all") {
    if (!op.throws && op.ends !== "when-caught") line.fail(`${op.name} cannot have handlers`);
    if (!op.throws && edges.length === 0) line.failExpecting("`to` and the return edge");
    edges.push(readEdge(line, line.take() === "catch" ? scope.entity(line, "tag") : undefined));
  }
  const cases = imm.kind === "cases" && imm.cases.length === 0 ? { ...imm, cases: [...edges.keys()] } : imm;
  const syntax = { line, start, results, op, imm: cases, args, edges };
  readAnnotations(line, syntax);
  return syntax;
}

function readEdge(line: Line, tag: TagHandle | undefined): EdgeSyntax {
  const outputs = line.token === "(" ? line.list("()", () => readValueName(line)) : [];
  const label = readBlockLabel(line);
  return { tag, outputs, label, args: line.token === "(" ? line.list("()", () => readOperand(line)) : [] };
}

function readAnnotations(line: Line, syntax: InstructionSyntax): void {
  while (line.token !== "") {
    if (line.eat("!guard")) syntax.isGuard = true;
    else if (line.eat("!weights")) syntax.weights = line.list("()", () => line.amount());
    else if (line.token[0] === "@") syntax.offset = line.read("a byte offset", parseOffset);
    else line.failExpecting("`,`, an annotation or the end of the line");
  }
}

function parseOffset(token: string): number | undefined {
  const offset = parseInteger(token.slice(1));
  return offset !== undefined && offset === BigInt.asUintN(32, offset) ? Number(offset) : undefined;
}
