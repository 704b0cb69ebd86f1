// What the command hands to the page.
import type { Remark } from "@reknit/ir-core";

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

export interface FunctionReport {
  /** Absent unless the input is a component. */
  readonly coreModule?: number;
  readonly index: number;
  readonly name: string;
  /** Absent if the input is text, or a pass added the function. */
  readonly bytesBefore: number | undefined;
  readonly bytesAfter: number | undefined;
  /** Its `Stage`s as JSON, gzipped, in base64, so that the page unpacks only what is looked at. Absent if unchanged. */
  readonly stages: string | undefined;
}

export interface ReportData {
  readonly input: string;
  readonly summary: string;
  readonly functions: readonly FunctionReport[];
  readonly remarks: readonly Remark[];
}
