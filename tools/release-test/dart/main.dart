// Classes, generics, closures, patterns, exceptions and the core library, as a test of GC code.
import 'dart:collection';
import 'dart:convert';
import 'dart:typed_data';

sealed class Expr {}

class Num extends Expr {
  final int value;
  Num(this.value);
}

class Name extends Expr {
  final String name;
  Name(this.name);
}

class Binary extends Expr {
  final String op;
  final Expr left, right;
  Binary(this.op, this.left, this.right);
}

int evaluate(Expr expr, Map<String, int> scope) => switch (expr) {
  Num(:var value) => value,
  Name(:var name) => scope[name] ?? (throw StateError('$name is unbound')),
  Binary(op: '+', :var left, :var right) => evaluate(left, scope) + evaluate(right, scope),
  Binary(op: '*', :var left, :var right) => evaluate(left, scope) * evaluate(right, scope) % 1000003,
  Binary(:var left, :var right) => evaluate(left, scope) ~/ evaluate(right, scope),
};

int seed = 1;
int next(int bound) => (seed = seed * 48271 % 2147483647) % bound;

Expr grow(int depth) => depth == 0
    ? (next(3) == 0 ? Name('xxxxxyyyyyz'[next(11)]) : Num(next(9)))
    : Binary('++**/'[next(5)], grow(depth - 1), grow(next(depth)));

Iterable<int> primes(int limit) sync* {
  final composite = Uint8List(limit);
  for (var n = 2; n < limit; n++) {
    if (composite[n] != 0) continue;
    yield n;
    for (var multiple = n * n; multiple < limit; multiple += n) composite[multiple] = 1;
  }
}

Future<void> main() async {
  final outcomes = SplayTreeMap<String, int>();
  for (var round = 0; round < 2000; round++) {
    String outcome;
    try {
      outcome = 'ends in ${evaluate(grow(4), {'x': round, 'y': 7}) % 4}';
    } on StateError catch (error) {
      outcome = error.message;
    } catch (_) {
      outcome = 'divides by zero';
    }
    outcomes.update(outcome, (count) => count + 1, ifAbsent: () => 1);
  }
  final text = jsonEncode({'outcomes': outcomes, 'primes': primes(20000).where((p) => p % 1000 == 1).toList()});
  print(text);
  print(jsonDecode(utf8.decode(base64.decode(base64.encode(utf8.encode(text))))));
  final words = List.generate(500, (_) => next(1 << 20).toRadixString(36))..sort();
  print(words.where(RegExp(r'^[a-c].*\d$').hasMatch).take(8).join(' '));
  print(BigInt.from(3).pow(200) % BigInt.parse('1000000000000000000000007'));
  final things = <Object?>[1, 2.5, 'three', null, (4, 'four'), [5], Num(6)];
  print(things.map((thing) => thing is num ? thing * 2 : thing is Expr ? 'expr' : thing).toList());
  print([identical(Num(1), Num(1)), identical(things[6], things.last)]);
  print(await Stream.fromIterable(primes(50)).asyncMap((p) async => p * p).fold<int>(0, (a, b) => a + b));
}
