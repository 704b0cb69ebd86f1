// What a program's folders hold. A name here is always one part of a path, and no link is ever followed: `resolve` does
// that. Nor do entries check whether an edit makes sense, which the path calls have done.

/** Times are in nanoseconds. */
export interface Status {
  readonly type: number;
  readonly device: bigint;
  readonly inode: bigint;
  readonly links: bigint;
  readonly size: bigint;
  readonly accessed: bigint;
  readonly modified: bigint;
  readonly changed: bigint;
}

export interface Inode {
  status(): Status;
  setTimes(accessed: bigint, modified: bigint): void;
}

export interface OpenMode {
  readonly read: boolean;
  readonly write: boolean;
}

export interface OpenFile extends Inode {
  /** Gives up to `length` bytes, and none at the end. */
  read(position: number, length: number): Uint8Array;
  write(position: number, bytes: Uint8Array): void;
  resize(size: number): void;
  sync(): void;
  close(): void;
}

/** Devices and pipes count as files. */
export interface File extends Inode {
  readonly kind: "file";
  open(access: OpenMode): OpenFile;
}

export interface Link extends Inode {
  readonly kind: "link";
  target(): string;
}

export interface Folder extends Inode {
  readonly kind: "folder";
  /** Throws if the folder is no longer where it was found. */
  check(): void;
  /** In sorted order. */
  names(): string[];
  find(name: string): Entry | undefined;
  addFile(name: string, access: OpenMode): OpenFile;
  addFolder(name: string): void;
  addLink(name: string, target: string): void;
  addHardLink(name: string, file: File): void;
  remove(name: string): void;
  /** Replaces what has the new name. */
  move(name: string, to: Folder, newName: string): void;
}

export type Entry = File | Link | Folder;

/** Tells one inode from every other. */
export function identityOf(inode: Inode): string {
  const status = inode.status();
  return `${status.device} ${status.inode}`;
}
