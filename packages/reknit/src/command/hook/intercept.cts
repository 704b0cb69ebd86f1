// biome-ignore lint/suspicious/noExplicitAny: each caller knows the signature of what it intercepts
type Around = (proceed: (...args: any[]) => any, args: any[], self: any) => unknown;

/** Puts `around` in the way of a method or a constructor, which keeps its name, its properties and its instances. */
function intercept(owner: object, name: string, around: Around): void {
  const original = Reflect.get(owner, name);
  if (typeof original !== "function") return;
  const proxy = new Proxy(original, {
    apply: (_, self, args) => around((...given) => Reflect.apply(original, self, given), args, self),
    construct: (_, args, subclass) =>
      around((...given) => Reflect.construct(original, given, subclass), args, undefined) as object,
  });
  if (original.prototype?.constructor === original) Reflect.set(original.prototype, "constructor", proxy);
  Reflect.set(owner, name, proxy);
}

export = intercept;
