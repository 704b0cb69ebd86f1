// A component is a list of sections, of which some hold a whole core module or a whole component. Only that much of it
// is read: the other sections are neither decoded nor validated.
import { InputError, type Module } from "@reknit/ir-core";
import { ByteReader, hex } from "./binary/byte-reader.js";
import { isComponent, readComponentHeader } from "./binary/header.js";
import { readModule } from "./read-module.js";

const CORE_MODULE_SECTION = 1;
const COMPONENT_SECTION = 4;
const LAST_SECTION = 12;

/** A section that holds a core module or a component. Offsets count from the start of the file. */
export interface NestedSection {
  /** Where its size is written. The contents follow. */
  readonly sizeOffset: number;
  readonly start: number;
  readonly end: number;
  /** The section of the component that it is in. Absent at the top. */
  readonly parent: NestedSection | undefined;
}

export class CoreModule {
  /** @internal */
  constructor(
    /** Its place among all the core modules of the file, nested ones too. */
    readonly position: number,
    readonly section: NestedSection,
    readonly bytes: Uint8Array,
  ) {}

  /** As `readModule`. The module's offsets count from its own start, and those of errors from the file's. */
  read(): Module {
    try {
      return readModule(this.bytes);
    } catch (error) {
      throw error instanceof InputError ? this.locate(error) : error;
    }
  }

  /** An error about this module, as one about the file. */
  locate({ reason, place }: InputError): InputError {
    const offset = place !== undefined && "offset" in place ? this.section.start + place.offset : undefined;
    return new InputError(`core module ${this.position}: ${reason}`, offset === undefined ? undefined : { offset });
  }
}

/** The core modules of a component, in the order of the file. Undefined if the bytes are no component. */
export function findCoreModules(bytes: Uint8Array): CoreModule[] | undefined {
  if (!isComponent(bytes)) return undefined;
  const modules: CoreModule[] = [];
  const open: { readonly reader: ByteReader; readonly section: NestedSection | undefined }[] = [];
  const enter = (reader: ByteReader, section?: NestedSection): void => {
    readComponentHeader(reader);
    open.push({ reader, section });
  };
  enter(new ByteReader(bytes, 0, bytes.length, "the file"));
  for (let top = open.at(-1); top !== undefined; top = open.at(-1)) {
    const { reader, section: parent } = top;
    if (reader.remaining === 0) {
      open.pop();
      continue;
    }
    const id = reader.byte();
    const sizeOffset = reader.position;
    if (id > LAST_SECTION) reader.fail(`malformed section id ${hex(id)} in a component`, sizeOffset - 1);
    const contents = reader.sized(subjectOf(id, modules.length));
    const section = { sizeOffset, start: contents.position, end: contents.end, parent };
    if (id === COMPONENT_SECTION) enter(contents, section);
    if (id === CORE_MODULE_SECTION) {
      modules.push(new CoreModule(modules.length, section, bytes.subarray(section.start, section.end)));
    }
  }
  return modules;
}

function subjectOf(id: number, position: number): string {
  if (id === CORE_MODULE_SECTION) return `core module ${position}`;
  return id === COMPONENT_SECTION ? "a nested component" : "a section of the component";
}
