// A private copy of some folders, made as the program uses them. What it writes stays in memory, so the cost does not
// depend on the size of the folders, and nothing is left to remove. All that it can observe is the same in every run.
import { EngineError } from "../../errors.js";
import { errno, fail, fileType } from "../abi.js";
import { type Entry, type File, type Folder, identityOf, type OpenFile, type Status } from "./entries.js";

const MAX_FILE_SIZE = 2 ** 31;
const MAX_NAME_BYTES = 255;

export class Copy {
  /** By the original's identity, so that hard links and overlapping folders stay one. */
  readonly #copies = new Map<string, CopiedEntry>();
  #inodeCount = 0n;

  constructor(readonly now: () => bigint) {}

  of(original: Entry): CopiedEntry {
    const identity = identityOf(original);
    const copy = this.#copies.get(identity) ?? this.#copy(original);
    this.#copies.set(identity, copy);
    return copy;
  }

  nextInode(): bigint {
    return ++this.#inodeCount;
  }

  #copy(original: Entry): CopiedEntry {
    if (original.kind === "link") return new CopiedLink(this, original.target(), original);
    return original.kind === "file" ? new CopiedFile(this, original) : new CopiedFolder(this, original);
  }
}

export type CopiedEntry = CopiedFile | CopiedLink | CopiedFolder;

class CopiedInode {
  /** The identity of the original, if the program did not make it. */
  readonly origin: string | undefined;
  /** Whether it, or anything in it, may differ from the original. */
  mayDiffer: boolean;
  protected state: { -readonly [Key in keyof Status]: Status[Key] };

  constructor(
    protected readonly copy: Copy,
    type: number,
    original: Entry | undefined,
  ) {
    const found = original?.status() ?? { type, links: 1n, size: 0n, modified: copy.now() };
    // Reading the original changes when it was accessed, so that time is not taken over.
    const times = { accessed: found.modified, changed: found.modified };
    this.state = { ...found, ...times, device: 1n, inode: copy.nextInode() };
    this.origin = original && identityOf(original);
    this.mayDiffer = original === undefined;
  }

  status(): Status {
    return { ...this.state };
  }

  setTimes(accessed: bigint, modified: bigint): void {
    Object.assign(this.state, { accessed, modified });
  }

  addLinks(count: bigint): void {
    this.state.links += count;
  }

  protected touch(): void {
    this.mayDiffer = true;
    this.state.modified = this.state.changed = this.copy.now();
  }
}

class CopiedLink extends CopiedInode {
  readonly kind = "link";
  readonly #target: string;

  constructor(copy: Copy, target: string, original?: Entry) {
    super(copy, fileType.link, original);
    this.#target = target;
    this.state.size = BigInt(Buffer.byteLength(target));
  }

  target(): string {
    return this.#target;
  }
}

class CopiedFile extends CopiedInode implements File {
  readonly kind = "file";
  /** Present once written, and zero beyond the size. */
  #content: Buffer | undefined;

  constructor(
    copy: Copy,
    private readonly original?: File,
  ) {
    super(copy, fileType.regular, original);
    if (original === undefined) this.#content = Buffer.alloc(0);
  }

  open(): OpenFile {
    // A device or a pipe would give each run something else.
    if (this.state.type !== fileType.regular) fail(errno.notsup);
    const source = this.#content ? undefined : this.original?.open({ read: true, write: false });
    return {
      status: () => this.status(),
      setTimes: (accessed, modified) => this.setTimes(accessed, modified),
      read: (position, length) =>
        this.#content?.subarray(position, Math.min(position + length, this.#size)) ??
        (source as OpenFile).read(position, length),
      write: (position, bytes) => {
        if (bytes.length > 0) this.#edit(Math.max(this.#size, position + bytes.length), source).set(bytes, position);
      },
      resize: (size) => void this.#edit(size, source),
      sync(): void {},
      close: () => source?.close(),
    };
  }

  get #size(): number {
    return Number(this.state.size);
  }

  /** Gives the content to write in, at this size. */
  #edit(size: number, source: OpenFile | undefined): Buffer {
    if (size > MAX_FILE_SIZE) throw new EngineError("use", "in a copy of a folder, a written file can hold only 2 GiB");
    const [old, kept] = [this.#content, Math.min(size, this.#size)];
    const content =
      old && size <= old.length ? old : Buffer.alloc(Math.max(size, Math.min(2 * (old?.length ?? 0), MAX_FILE_SIZE)));
    if (content !== old) old?.copy(content, 0, 0, kept);
    else if (size < this.#size) content.fill(0, size, this.#size);
    const chunk = 1 << 24;
    for (let at = 0; !old && source && at < kept; at += chunk) {
      content.set(source.read(at, Math.min(chunk, kept - at)), at);
    }
    this.#content = content;
    this.state.size = BigInt(size);
    this.touch();
    return content;
  }
}

export class CopiedFolder extends CopiedInode implements Folder {
  readonly kind = "folder";
  /** The names that were looked up or changed. */
  readonly #known = new Map<string, CopiedEntry | undefined>();
  #isRemoved = false;

  constructor(
    copy: Copy,
    private readonly original?: Folder,
  ) {
    super(copy, fileType.folder, original);
  }

  check(): void {
    if (this.#isRemoved) fail(errno.noent);
  }

  names(): string[] {
    const all = new Set([...(this.original?.names() ?? []), ...this.#known.keys()]);
    return [...all].filter((name) => !this.#known.has(name) || this.#known.get(name)).sort();
  }

  /** The names under which something may differ from the original. */
  usedNames(): Iterable<string> {
    return this.#known.keys();
  }

  find(name: string): CopiedEntry | undefined {
    if (Buffer.byteLength(name) > MAX_NAME_BYTES) fail(errno.nametoolong);
    if (!this.#known.has(name)) {
      const found = this.original?.find(name);
      this.#known.set(name, found && this.copy.of(found));
      this.mayDiffer = true;
    }
    return this.#known.get(name);
  }

  addFile(name: string): OpenFile {
    const file = new CopiedFile(this.copy);
    this.#set(name, file);
    return file.open();
  }

  addFolder(name: string): void {
    this.#set(name, new CopiedFolder(this.copy));
  }

  addLink(name: string, target: string): void {
    this.#set(name, new CopiedLink(this.copy, target));
  }

  addHardLink(name: string, file: File): void {
    (file as CopiedFile).addLinks(1n);
    this.#set(name, file as CopiedFile);
  }

  remove(name: string): void {
    const entry = this.find(name);
    if (entry?.kind === "folder") entry.#isRemoved = true;
    entry?.addLinks(-1n);
    this.#set(name, undefined);
  }

  move(name: string, to: Folder, newName: string): void {
    const entry = this.find(name);
    if (entry?.kind === "folder" && entry.#holds(to)) fail(errno.inval);
    to.remove(newName);
    this.#set(name, undefined);
    (to as CopiedFolder).#set(newName, entry);
  }

  #holds(other: Folder): boolean {
    const folders = new Set<CopiedFolder>([this]);
    for (const folder of folders) {
      for (const entry of folder.#known.values()) if (entry?.kind === "folder") folders.add(entry);
    }
    return folders.has(other as CopiedFolder);
  }

  #set(name: string, entry: CopiedEntry | undefined): void {
    this.#known.set(name, entry);
    this.touch();
  }
}
