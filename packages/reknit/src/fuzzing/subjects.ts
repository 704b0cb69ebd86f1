import { allChecks, type CheckName, type PassOptions, type PassSource } from "@reknit/fuzz";
import { type PassFactory, printable } from "@reknit/ir-core";
import { Failure } from "../failure.js";
import { Catalogue, isNone, parseOptionFlags, withOptions } from "../passes/catalogue.js";
import { shellWord } from "../shell.js";

export interface SubjectFlags {
  readonly passes?: readonly string[];
  readonly plugin?: readonly string[];
  readonly option?: readonly string[];
  readonly checks?: readonly string[];
}

export interface Subject extends PassSource {
  readonly factory: PassFactory;
  readonly options: PassOptions;
}

/** The passes that the flags name, then the plugins that they leave out. Each has only the options that they set. */
export async function chooseSubjects(flags: SubjectFlags): Promise<Subject[]> {
  const catalogue = await Catalogue.load(flags.plugin ?? []);
  const listed = isNone(flags.passes) ? [] : (flags.passes ?? catalogue.names());
  const names = [...listed, ...[...catalogue.plugins.keys()].filter((name) => !listed.includes(name))];
  const texts = parseOptionFlags(flags.option ?? []);
  const stray = [...texts.keys()].find((name) => !names.includes(name));
  if (stray !== undefined) throw new Failure(2, `--option names ${printable(stray)}, which is not among the passes`);
  const subjects: Subject[] = [];
  for (const name of names) {
    const { url, factory } = await catalogue.find(name);
    const given = texts.get(name) ?? {};
    const options = Object.entries(withOptions(factory(), given).options).filter(([key]) => Object.hasOwn(given, key));
    subjects.push({ name, specifier: url, factory, options: Object.fromEntries(options) });
  }
  return subjects;
}

export function chooseChecks({ checks }: SubjectFlags): readonly CheckName[] | undefined {
  if (isNone(checks)) return [];
  return checks?.map((name) => {
    const found = allChecks.find((check) => check === name);
    if (found) return found;
    throw new Failure(2, `there is no check named "${printable(name)}"; choose from ${allChecks.join(", ")}, or none`);
  });
}

export function replayCommand(file: string, { plugin = [] }: SubjectFlags): string {
  const words = ["reknit", "fuzz", ...plugin.flatMap((specifier) => ["--plugin", specifier]), "--replay", file];
  return words.map(shellWord).join(" ");
}
