// What the command hands to the page.

export interface BlockPicture {
  readonly label: string;
  /** The label's line and the instructions. */
  readonly text: string;
  /** `to` is a position among the blocks. */
  readonly edges: readonly { readonly to: number; readonly caption: string; readonly isHandler: boolean }[];
}

/** A function at one point of the pipeline. */
export interface Stage {
  readonly title: string;
  readonly header: string;
  readonly blocks: readonly BlockPicture[];
  /** What the pass showed of its work, such as the model of a nest. */
  readonly notes?: readonly string[];
}

/** What heat stands for: instructions that a profile counted, a guess at those, or in a run for size the code itself. */
export type Basis = "profile" | "guess" | "size";

export interface FunctionReport {
  /** Unique in the report, and fit for a link. */
  readonly key: string;
  readonly index: number;
  readonly name: string;
  /** Demangled with nothing left out, and as the module has it, where those differ from `name`. */
  readonly otherNames: readonly string[];
  /** Absent if the input is text, or a pass added the function. */
  readonly bytesBefore: number | undefined;
  readonly bytesAfter: number | undefined;
  /** Its share of the whole, from 0 to 1. Absent if that is not known. */
  readonly heat: number | undefined;
  /** Its `Stage`s as JSON, gzipped, in base64, so that the page unpacks only what is looked at. Absent if unchanged. */
  readonly stages: string | undefined;
  /** Absent unless the input is a component. */
  readonly coreModule?: number;
}

/** One thing that passes did or refused. */
export interface Finding {
  readonly passes: readonly string[];
  readonly codes: readonly string[];
  readonly text: string;
  /** For a refusal, what would overcome it. */
  readonly advice?: string;
  /** What else the pass said of a change, or what a refused call calls. */
  readonly details: readonly string[];
}

/** A loop, or the places in one function of which a pass said the same. */
export interface Row {
  /** `advice` is for refusals that say what to change, in code that may run. */
  readonly section: "changes" | "advice" | "refusals";
  /** Absent if it is about the whole module. */
  readonly functionKey: string | undefined;
  /** Each is `file:line` or an offset. The hottest is first. */
  readonly places: readonly string[];
  /** How many times it happened. */
  readonly count: number;
  /** That of its hottest place. */
  readonly heat: number | undefined;
  /** Whether its source is a file under the folder that the command ran in. */
  readonly isLocal: boolean;
  /** The flags that its refusals name. */
  readonly flags: readonly string[];
  readonly findings: readonly Finding[];
}

export interface ReportData {
  readonly input: string;
  readonly summary: string;
  readonly basis: Basis;
  readonly hasSourceLines: boolean;
  /** In both lists, what matters most comes first. */
  readonly functions: readonly FunctionReport[];
  readonly rows: readonly Row[];
}
