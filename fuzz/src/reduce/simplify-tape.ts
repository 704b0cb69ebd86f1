// Shrinks a generated case by making it again from simpler choices. That undoes what no edit of IR can, such as an
// unrolled loop or a third level of a nest, and keeps the code in a shape that passes recognize.
import { blankTape, type Tape } from "../random.js";

/** The steps from a tape to one of its parts or items. */
type Path = readonly (string | number)[];

/** Gives the tape that was really used if the case still fails and is no larger, and otherwise nothing. */
export type Attempt = (tape: Tape) => Tape | undefined;

function at(tape: Tape, path: Path): Tape | undefined {
  return path.reduce<Tape | undefined>(
    (node, step) => (typeof step === "string" ? node?.parts[step] : node?.items[step]),
    tape,
  );
}

function replace(tape: Tape, path: Path, node: Tape): Tape {
  if (path.length === 0) return node;
  const [step, ...rest] = path;
  if (typeof step === "number") return { ...tape, items: tape.items.with(step, replace(tape.items[step], rest, node)) };
  return { ...tape, parts: { ...tape.parts, [step]: replace(tape.parts[step], rest, node) } };
}

function sum({ draws, parts, items }: Tape): number {
  const children = [...Object.values(parts), ...items];
  return draws.filter((draw) => draw > 0).length + children.reduce((total, child) => total + sum(child), items.length);
}

function* simplerNodes(node: Tape): Iterable<Tape> {
  if (sum(node) > node.items.length) yield blankTape();
  for (let item = node.items.length - 1; item >= 0; item--) yield { ...node, items: node.items.toSpliced(item, 1) };
  for (const [position, draw] of node.draws.entries()) {
    if (draw > 0) yield { ...node, draws: node.draws.with(position, 0) };
    if (draw > 1 && draw < 8) yield { ...node, draws: node.draws.with(position, draw - 1) };
  }
}

/** Goes through the tape from the outside in, until `shouldStop`. It leaves the arguments of calls as they are. */
export function simplifyTape(start: Tape, attempt: Attempt, shouldStop: () => boolean): void {
  let best = start;
  for (let before: Tape | undefined; before !== best && !shouldStop(); ) {
    before = best;
    const paths: Path[] = [[]];
    for (const path of paths) {
      // A success changes the node, so its candidates are listed again, less those that have already failed.
      for (let failed = 0; !shouldStop(); ) {
        const node = at(best, path);
        const candidate = node && [...simplerNodes(node)][failed];
        if (!candidate) break;
        const used = attempt(replace(best, path, candidate));
        if (used !== undefined && JSON.stringify(used) !== JSON.stringify(best)) best = used;
        else failed++;
      }
      const { parts, items } = at(best, path) ?? blankTape();
      for (const step of [...Object.keys(parts), ...items.keys()]) if (step !== "calls") paths.push([...path, step]);
    }
  }
}
