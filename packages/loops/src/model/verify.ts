// The invariants of a nest:
//
//  1. Statements are in the order of the text, and each lies in a path of the nest's dimensions.
//  2. A region has no loop and one `return`, and uses no value but its own and its inputs.
//  3. Each of its loads and stores has a reference, whose exact address comes from an `address` input alone.
//  4. Indices and addresses name only the dimensions around the statement.
import { loops, type Polynomial } from "@reknit/analysis";
import { InvariantError } from "@reknit/ir-core";
import { isAccess } from "../operations.js";
import { type ClosedRegion, type Nest, names, type Statement } from "./nest.js";

export function verifyNest({ statements, dimensions }: Nest): void {
  for (const [position, statement] of statements.entries()) {
    const isKnown = (polynomial: Polynomial): boolean =>
      dimensions.every((each) => statement.dimensions.includes(each) || !names(polynomial, each));
    const innermost = statement.dimensions.at(-1);
    const fault =
      (position > 0 && statements[position - 1].index >= statement.index && "it is out of order") ||
      (innermost !== undefined &&
        (!dimensions.includes(innermost) || innermost.path !== statement.dimensions) &&
        "its dimensions are no path of the nest") ||
      regionFault(statement.region, statement, statement.outputs.length + Number(statement.mayLeave), isKnown) ||
      statement.tests.map(({ region }) => regionFault(region, statement, 1, isKnown)).find(Boolean);
    if (fault) throw new InvariantError(`invalid statement S${statement.index}: ${fault}`);
  }
}

function regionFault(
  { body, inputs, references }: ClosedRegion,
  statement: Statement,
  resultCount: number,
  isKnown: (polynomial: Polynomial) => boolean,
): string | false {
  const blocks = new Set(body.blocks());
  const code = [...blocks].flatMap((block) => block.instructions());
  const returns = code.filter(({ op }) => op.name === "return");
  if (body.get(loops).roots.length > 0 || returns.length !== 1 || returns[0].args.length !== resultCount)
    return "it has a loop, or wrong results";
  if (inputs.length !== body.entry.params.length) return "its inputs are not its parameters";
  if (code.some((each) => [each, ...each.edges].some(({ args }) => args.some(({ block }) => !blocks.has(block)))))
    return "it is not closed";
  for (const access of code.filter(isAccess)) {
    const [reference, [address]] = [references.get(access), access.args];
    if (reference === undefined || !statement.references.includes(reference))
      return `its ${access.op.name} has no reference`;
    if (reference.access === undefined) continue;
    if (address.definition !== body.entry || address.useCount !== 1 || inputs[address.index].kind !== "address")
      return "an exact address is computed";
    if (!isKnown(reference.access.address)) return "an address names another loop";
  }
  return inputs.some((input) => input.kind === "index" && !isKnown(input.polynomial)) && "an index names another loop";
}
