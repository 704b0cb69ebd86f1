// It runs before any other loader, so an asset, a `new URL` and an ES module import all get the optimized bytes.
import type { LoaderContext } from "webpack";
import type { Optimizer } from "./optimizer.js";

export interface LoaderOptions {
  readonly optimizer: Optimizer;
  info(text: string): void;
}

export const raw = true;

export default function load(this: LoaderContext<LoaderOptions>): Promise<Buffer> {
  const { optimizer, info } = this.getOptions();
  // Only Reknit's own cache knows all that a result depends on.
  this.cacheable(false);
  for (const path of optimizer.dependenciesOf(this.resourcePath)) this.addDependency(path);
  return optimizer.optimize(this.resourcePath, { info, warn: (text) => this.emitWarning(new Error(text)) });
}
