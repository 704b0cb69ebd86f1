// From remarks to rows. All that passes did to one loop is one row, and so is all that they refused there. Elsewhere, a
// row is what one pass said of one place, however often it said so in the function.
import { groupBy, printable } from "@reknit/ir-core";
import type { Finding, Row } from "./data.js";
import { readableMessage, readableName } from "./names.js";
import type { ObservedRemark } from "./recorder.js";

type Remarks = readonly ObservedRemark[];

/** How a function's rows are to be judged. */
export interface Scale {
  heatOf(work: number): number | undefined;
  isLocal(file: string): boolean;
}

const distinct = (texts: readonly string[]): string[] => [...new Set(texts)];
const groups = <Item>(items: readonly Item[], keyOf: (item: Item) => unknown): Item[][] => [
  ...groupBy(items, keyOf).values(),
];

/** `why; what to change (where)` */
const REFUSAL = /^(.+?); ([a-z-].*?)( \([^()]* at [^()]*\))?$/i;

const flagsIn = (message: string): string[] => message.match(/(?<![\w-])--[a-z][a-z-]*/g) ?? [];

export function rowsOf(remarks: Remarks, functionKey: string | undefined, scale: Scale): Row[] {
  const sectionOf = ({ kind, message, work }: ObservedRemark): Row["section"] => {
    if (kind === "applied") return "changes";
    const saysWhatToChange = REFUSAL.test(message) || flagsIn(message).length > 0;
    return saysWhatToChange && scale.heatOf(work) !== 0 ? "advice" : "refusals";
  };
  const sites = groups(remarks, (each) => `${sectionOf(each)} ${each.site} ${each.isLoop ? "" : each.pass}`);
  const wordsOf = (site: Remarks): string =>
    distinct(site.map((each) => `${sectionOf(each)} ${each.pass} ${each.message}`)).join();
  // Loops of one line are alike if the same was said of them, as happens with the copies that a compiler makes.
  // Where there is nothing to do about a refusal, so are loops of any line.
  const loopOf = (each: ObservedRemark): string =>
    each.isLoop && sectionOf(each) !== "refusals" ? (placeOf(each)[0] ?? each.site) : "";
  return groups(sites, (site) => `${loopOf(site[0])} ${wordsOf(site)}`).map((alike): Row => {
    const all = alike.flat();
    const hottestFirst = all.toSorted((a, b) => b.work - a.work);
    const [{ kind, work, source }] = hottestFirst;
    const repeats = groups(all, ({ pass, message }) => `${pass} ${message}`);
    return {
      section: sectionOf(all[0]),
      functionKey,
      places: distinct(hottestFirst.flatMap(placeOf)),
      count: repeats.reduce((most, { length }) => Math.max(most, length), 1),
      heat: scale.heatOf(work),
      isLocal: source !== undefined && scale.isLocal(source.file),
      flags: kind === "applied" ? [] : distinct(all.flatMap(({ message }) => flagsIn(message))),
      findings:
        kind === "applied"
          ? groups(all, ({ pass }) => pass).map(describeChange)
          : groups(all, ({ message }) => message).map(describeRefusal),
    };
  });
}

function placeOf({ source, offset }: ObservedRemark): string[] {
  if (source !== undefined) return [`${printable(source.file)}:${source.line}`];
  return offset === undefined ? [] : [`0x${offset.toString(16)}`];
}

function authorsOf(remarks: Remarks): Pick<Finding, "passes" | "codes"> {
  return {
    passes: distinct(remarks.map(({ pass }) => printable(pass))),
    codes: distinct(remarks.map(({ code }) => printable(code))),
  };
}

/** A pass says first what it did, and then how. */
function describeChange(remarks: Remarks): Finding {
  const [text, ...details] = distinct(remarks.map(({ message }) => readableMessage(message)));
  return { ...authorsOf(remarks), text, details };
}

function describeRefusal(remarks: Remarks): Finding {
  const message = readableMessage(remarks[0].message);
  const [, why = message, advice, where = ""] = REFUSAL.exec(message) ?? [];
  const callees = distinct(remarks.flatMap(({ callee }) => (callee === undefined ? [] : readableName(callee))));
  return { ...authorsOf(remarks), text: why + where, advice, details: callees.map((name) => `calls ${name}`) };
}
