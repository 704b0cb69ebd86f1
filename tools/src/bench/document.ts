import { readFileSync, writeFileSync } from "node:fs";
import { cpus, machine, type } from "node:os";

const documentUrl = new URL("../../../docs/benchmarks.md", import.meta.url);

/** Rewrites one section of docs/benchmarks.md, with the command and the machine at its end, and returns it. */
export function writeSection(name: string, title: string, body: string, command: string): string {
  const hardware = `${cpus()[0]?.model.trim()}, ${cpus().length} cores, ${type()} ${machine()}, Node ${process.version}`;
  const section = `## ${title}\n\n${body.trim()}\n\nFrom \`${command}\` on ${hardware}.`;
  writeFileSync(documentUrl, replaceSection(readFileSync(documentUrl, "utf8"), name, section));
  return section;
}

/** Puts `section` between a suite's two markers, which are added at the end if the document lacks them. */
export function replaceSection(document: string, suite: string, section: string): string {
  const [open, close] = [`<!-- begin ${suite} -->`, `<!-- end ${suite} -->`];
  const marked = `${open}\n${section}\n${close}`;
  const start = document.indexOf(open);
  if (start < 0) return `${document.trimEnd()}\n\n${marked}\n`;
  const end = document.indexOf(close, start);
  if (end < 0) throw new Error(`the document has ${open} but no ${close}`);
  return document.slice(0, start) + marked + document.slice(end + close.length);
}
