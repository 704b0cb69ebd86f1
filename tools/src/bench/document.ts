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
