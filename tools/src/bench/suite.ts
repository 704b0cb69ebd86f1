/** What each file in `suites/`, or each folder's `index.ts` there, exports by default. Its name is the file's. */
export interface Suite {
  /** The heading of its section in docs/benchmarks.md. */
  readonly title: string;
  /** Measures, and returns the section's Markdown: the method, then the figures. A wrong result must throw. */
  run(progress: (message: string) => void): Promise<string>;
}
