import { type EmitContext, type Module, type OptionValues, option } from "@reknit/ir-core";

export const optionSchema = {
  exceptions: option.choice({
    choices: ["keep", "legacy", "exnref"],
    default: "keep",
    description: "The encoding of exceptions in lowered functions; keep is the input's, or else exnref",
  }),
  keepDebug: option.boolean({
    default: false,
    description: "Refuse to write a module whose debug sections have gone stale, instead of dropping them",
  }),
  names: option.boolean({ default: true, description: "Write the name section" }),
  hints: option.boolean({ default: true, description: "Write branch hints" }),
};

export type TargetOptions = OptionValues<typeof optionSchema>;

export function exceptionEncodingOf(module: Module, { exceptions }: TargetOptions): "legacy" | "exnref" {
  return exceptions === "keep" ? (module.exceptionEncoding ?? "exnref") : exceptions;
}

export type WriteContext = EmitContext & { readonly options: TargetOptions };
