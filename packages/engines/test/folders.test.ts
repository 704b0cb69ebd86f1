import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { compareBehaviour, loadEngine } from "@reknit/engines";
import { describe, expect, it, onTestFinished } from "vitest";

const wasmtime = await loadEngine("wasmtime", { cheapCompile: true });
const v8 = await loadEngine("v8");

const signatures = {
  path_open: "i32 i32 i32 i32 i32 i64 i64 i32 i32",
  path_filestat_get: "i32 i32 i32 i32 i32",
  path_filestat_set_times: "i32 i32 i32 i32 i64 i64 i32",
  path_create_directory: "i32 i32 i32",
  path_remove_directory: "i32 i32 i32",
  path_unlink_file: "i32 i32 i32",
  path_rename: "i32 i32 i32 i32 i32 i32",
  path_link: "i32 i32 i32 i32 i32 i32 i32",
  path_symlink: "i32 i32 i32 i32 i32",
  fd_read: "i32 i32 i32 i32",
  fd_write: "i32 i32 i32 i32",
  fd_seek: "i32 i64 i32 i32",
  fd_filestat_set_size: "i32 i64",
  fd_readdir: "i32 i32 i32 i64 i32",
  fd_close: "i32",
};
const imports = Object.entries(signatures).map(
  ([name, params]) =>
    `(func $${name} (export "${name}") (import "wasi_snapshot_preview1" "${name}") (param ${params}) (result i32))`,
);
const program = (rest = "") => wasmtime.wat2wasm(`(module ${imports.join(" ")} (memory (export "memory") 1) ${rest})`);
const calls = v8.compile(program());

const [ROOT, FOLLOW, READ, WRITE] = [3, 1, 2n, 64n];
const [CREATE, FOLDER, EXCLUSIVE, TRUNCATE] = [1, 2, 4, 8];
const errors = { 8: "badf", 20: "exist", 32: "loop", 44: "noent", 55: "notempty", 76: "notcapable" };

/** A folder `given`, which has links to a file and a folder that lie beside it. */
function tree() {
  const top = fs.mkdtempSync(join(tmpdir(), "reknit-folders-"));
  onTestFinished(() => fs.rmSync(top, { recursive: true }));
  fs.mkdirSync(join(top, "given/sub"), { recursive: true });
  fs.writeFileSync(join(top, "given/a"), "alpha");
  fs.writeFileSync(join(top, "given/sub/b"), "beta");
  fs.writeFileSync(join(top, "beside"), "not given");
  const links = { near: "sub/b", up: "..", out: "../beside", absolute: join(top, "beside"), unmade: "../new" };
  for (const [name, target] of Object.entries(links)) fs.symlinkSync(target, join(top, "given", name));
  return top;
}

function contentsOf(path) {
  const stats = fs.lstatSync(path);
  if (stats.isSymbolicLink()) return `-> ${fs.readlinkSync(path)}`;
  if (stats.isFile()) return fs.readFileSync(path, "utf8");
  return Object.fromEntries(fs.readdirSync(path).map((name) => [name, contentsOf(join(path, name))]));
}

/** The calls of a program that has `given`. Each gives its result, or the name of an error. */
function start(top, repeatable) {
  const instance = v8.instantiate(calls, {}, { wasi: { folders: { "/data": join(top, "given") }, repeatable } });
  onTestFinished(() => instance.dispose());
  const read = (at, length) => Buffer.from(instance.memory().read(at, length));
  const word = (at) => read(at, 4).readUInt32LE();
  const call = (name, args, result = () => "done") => {
    const flat = args.flatMap((arg, at) => {
      if (typeof arg !== "string") return arg;
      instance.memory().write(1000 * (at + 1), Buffer.from(arg));
      return [1000 * (at + 1), Buffer.byteLength(arg)];
    });
    const code = instance.call(name, flat).values[0].value;
    return code === 0 ? result() : (errors[code] ?? `error ${code}`);
  };
  const transfer = (name, fd, length, result) => {
    instance.memory().write(8, new Uint8Array(Uint32Array.of(100, length).buffer));
    return call(name, [fd, 8, 1, 0], result);
  };
  const open = (path, how, rights, from = ROOT, flags = 0) =>
    call("path_open", [from, FOLLOW, path, how, rights, 0n, flags, 0], () => word(0));
  const using = (fd, use) => (typeof fd === "string" ? fd : [use(fd), call("fd_close", [fd])][0]);
  const put = (fd, text) => {
    instance.memory().write(100, Buffer.from(text));
    return transfer("fd_write", fd, text.length);
  };
  const names = () => {
    const found = [];
    for (let at = 100; at < 100 + word(0); at += 24 + word(at + 16)) found.push(`${read(at + 24, word(at + 16))}`);
    return found;
  };
  return {
    open,
    read: (path, from) =>
      using(open(path, 0, READ, from), (fd) => transfer("fd_read", fd, 99, () => `${read(100, word(0))}`)),
    write: (path, text) => using(open(path, CREATE | TRUNCATE, WRITE), (fd) => put(fd, text)),
    create: (path, text) => using(open(path, CREATE | EXCLUSIVE, WRITE), (fd) => put(fd, text)),
    append: (path, text) => using(open(path, 0, WRITE, ROOT, 1), (fd) => put(fd, text)),
    writeAfterGap: (path, text) =>
      using(open(path, 0, WRITE), (fd) => call("fd_seek", [fd, 2n, 2, 0], () => put(fd, text))),
    writeReadOnly: (path, text) => using(open(path, 0, READ), (fd) => put(fd, text)),
    cut: (path) => using(open(path, 0, WRITE), (fd) => call("fd_filestat_set_size", [fd, 2n])),
    list: (path) => using(open(path, FOLDER, READ), (fd) => call("fd_readdir", [fd, 100, 800, 0n, 0], names)),
    size: (path) => call("path_filestat_get", [ROOT, FOLLOW, path, 0], () => (word(16) === 4 ? word(32) : "folder")),
    touch: (path) => call("path_filestat_set_times", [ROOT, FOLLOW, path, 0n, 0n, 5]),
    mkdir: (path) => call("path_create_directory", [ROOT, path]),
    rmdir: (path) => call("path_remove_directory", [ROOT, path]),
    unlink: (path) => call("path_unlink_file", [ROOT, path]),
    rename: (from, to) => call("path_rename", [ROOT, from, ROOT, to]),
    link: (from, to) => call("path_link", [ROOT, FOLLOW, from, ROOT, to]),
    symlink: (target, path) => call("path_symlink", [target, ROOT, path]),
  };
}

describe.each([
  ["the folder itself", false],
  ["a copy", true],
])("with %s", (_, repeatable) => {
  it("reads and writes, and changes the disk only if it is no copy", () => {
    const top = tree();
    const [before, os] = [contentsOf(top), start(top, repeatable)];
    expect(["a", "sub/../near", "./sub//b", "c"].map((path) => os.read(path))).toEqual([
      "alpha",
      "beta",
      "beta",
      "noent",
    ]);
    expect([os.append("a", "!"), os.writeAfterGap("near", "z"), os.mkdir("é")]).toEqual(["done", "done", "done"]);
    expect([os.create("a", ""), os.writeReadOnly("a", "?"), os.rmdir("sub")]).toEqual(["exist", "badf", "notempty"]);
    expect([os.rename("a", "é/c"), os.list("é"), os.read("é/c")]).toEqual(["done", [".", "..", "c"], "alpha!"]);
    expect([os.read("sub/b"), os.symlink("self", "self"), os.read("self")]).toEqual(["beta\0\0z", "done", "loop"]);
    const given = { ...before.given, a: undefined, é: { c: "alpha!" }, sub: { b: "beta\0\0z" }, self: "-> self" };
    expect(contentsOf(top)).toEqual(repeatable ? before : { ...before, given });
  });

  it("reaches nothing outside, by any call", () => {
    const top = tree();
    const [before, os] = [contentsOf(top), start(top, repeatable)];
    const paths = ["../beside", "sub/../../beside", "../given/a", join(top, "beside"), "up/beside", "up/new"];
    for (const path of [...paths, "out", "absolute", "unmade", ".."]) {
      const answers = [os.read(path), os.write(path, "x"), os.size(path), os.touch(path), os.link(path, "mine")];
      expect([...answers, os.list(path)], path).toEqual(Array(6).fill("notcapable"));
    }
    for (const path of paths) {
      const edits = [os.mkdir(path), os.rmdir(path), os.unlink(path), os.symlink("a", path), os.link("a", path)];
      expect([...edits, os.rename(path, "mine"), os.rename("a", path)], path).toEqual(Array(7).fill("notcapable"));
    }
    expect([os.create("unmade", "x"), os.symlink(top, "top")]).toEqual(["exist", "notcapable"]);
    expect(contentsOf(top)).toEqual(before);
  });

  it("does not follow a link that takes the place of an open folder", () => {
    const os = start(tree(), repeatable);
    const sub = os.open("sub", FOLDER, READ);
    expect([os.read("b", sub), os.rename("sub", "old"), os.rename("up", "sub")]).toEqual(["beta", "done", "done"]);
    expect([os.read("beside", sub), os.read("sub/beside")]).toEqual(["noent", "notcapable"]);
  });
});

it("gives the same answers in a copy as on the disk, to any sequence of calls", () => {
  let state = 1;
  const pick = (items) => {
    state = (state * 48271) % 2147483647;
    return items[state % items.length];
  };
  const paths = ["a", "c", "near", "sub", "sub/", "sub/b", "sub/c", "c/a", "c/c", "a/", ".", "sub/..", "out"];
  const succeeded = new Set();
  for (let round = 0; round < 12; round++) {
    const [real, copy] = [start(tree(), false), start(tree(), true)];
    const names = Object.keys(real).filter((name) => name !== "open");
    for (let step = 0; step < 150; step++) {
      const name = pick(names);
      const args = name === "read" ? [pick(paths)] : [pick(paths), pick(paths)];
      const answer = real[name](...args);
      expect(copy[name](...args), `round ${round}, step ${step}: ${name} ${args}`).toEqual(answer);
      if (answer === "done") succeeded.add(name);
    }
  }
  expect([...succeeded]).toEqual(expect.arrayContaining(["rename", "link", "symlink", "rmdir", "cut", "append"]));
});

it("gives each side of a comparison its own copy, and compares the files", () => {
  const top = tree();
  const before = contentsOf(top);
  /** Adds a letter to a file in `sub`. */
  const appending = (file, letter) =>
    program(`(data (i32.const 8) "\\10\\00\\00\\00\\01\\00\\00\\00${letter}sub/${file}")
      (func (export "_start")
        (drop (call $path_open (i32.const 3) (i32.const 0) (i32.const 17) (i32.const 5) (i32.const ${CREATE})
          (i64.const ${WRITE}) (i64.const 0) (i32.const 1) (i32.const 0)))
        (drop (call $fd_write (i32.load (i32.const 0)) (i32.const 8) (i32.const 1) (i32.const 0))))`);
  const compare = (first, second) =>
    compareBehaviour(v8, first, second, [{ name: "_start" }], { wasi: { folders: { data: join(top, "given") } } });
  expect(compare(appending("b", "x"), appending("b", "x"))).toMatchObject({ kind: "same" });
  expect(compare(appending("b", "x"), appending("b", "y"))).toMatchObject({
    aspect: "files",
    message: expect.stringMatching(/"data\/sub\/b" .*"betax" in the first, "betay" in the second/),
  });
  expect(compare(appending("c", "x"), appending("d", "x"))).toMatchObject({
    aspect: "files",
    message: expect.stringContaining('"data/sub/c" is a file in the first, missing in the second'),
  });
  expect(contentsOf(top)).toEqual(before);
});
