// Valid modules that between them use every section and every GC operator.

export const everySection = `
  (type $pair (func (param i32 i64) (result i64 i32)))
  (import "host" "log" (func $log (param i32)))
  (import "host" "base" (global $base i32))
  (table $calls 2 8 funcref) (table $things i64 1 externref)
  (memory $heap 1 2 shared) (memory $wide i64 1)
  (tag $oops (param i32))
  (global $top (mut i32) (i32.add (global.get $base) (i32.const 1024)))
  (global $vector v128 (v128.const i32x4 1 2 3 4))
  (export "swap" (func $swap)) (export "heap" (memory $heap)) (export "oops" (tag $oops))
  (start $begin)
  (elem $active (i32.const 0) $swap) (elem $passive funcref (ref.func $log) (ref.null func)) (elem declare func $begin)
  (func $swap (type $pair) local.get 1 local.get 0)
  (func $begin (local f32 f64 v128)
    (table.init $calls $passive (i32.const 0) (i32.const 0) (i32.const 1)) (elem.drop $passive)
    (table.set $things (i64.const 0) (select (result externref) (ref.null extern) (ref.null noextern) (i32.const 1)))
    (memory.init $wide $later (i64.const 0) (i32.const 0) (i32.const 2)) (data.drop $later)
    (memory.copy $heap $wide (i32.const 0) (i64.const 0) (i32.const 2)) atomic.fence
    (call $log (i32.atomic.rmw.add offset=4 (global.get $top) (ref.is_null (ref.func $begin))))
    (local.set 2 (v128.load16_lane $wide offset=0x100000000 3 (i64.const -1) (global.get $vector)))
    (local.set 0 (f32.add (f32.const 1.5) (f32x4.extract_lane 3 (local.get 2))))
    (call_indirect $calls (type $pair) (i32.const 1) (i64.trunc_sat_f64_s (local.get 1)) (i32.const 0))
    (throw $oops))
  (data $now (global.get $base) "now") (data $later "later")`;

export const gcContext = `
  (rec
    (type $node (sub (struct (field (mut i8)) (field (ref null $node)) (field (mut f64)))))
    (type $leaf (sub final $node (struct (field (mut i8)) (field (ref null $leaf)) (field (mut f64)) (field i32)))))
  (type $bytes (array (mut i16))) (type $calls (array (mut funcref)))
  (type $visit (sub (func (param (ref $leaf)) (result anyref))))
  (type $wider (sub $visit (func (param (ref null $node)) (result eqref))))
  (table 1 (ref $wider) (ref.func $first))
  (global (ref $node) (struct.new $node (i32.const 1) (struct.new_default $leaf) (f64.const 2)))
  (global externref (extern.convert_any (array.new_fixed $bytes 2 (i32.const 1) (i32.const 2))))
  (elem $functions func $first) (data $data "ab")
  (func $first (type $wider) (local $later (ref $wider)) (local.set $later (ref.func $first))
    (drop (local.get $later)) (local.get 0))`;

const expressions = [
  "call_ref $wider (local.get $n) (ref.func $first)",
  "return_call_ref $wider (local.get $n) (ref.func $first)",
  "ref.eq (local.get $n) (local.get $b)",
  "ref.as_non_null (local.get $n)",
  "br_on_null 0 (local.get $n) (local.get $n)",
  "br_on_non_null 0 (local.get $n)",
  "struct.new $node (local.get $i) (local.get $n) (f64.const 0)",
  "struct.new_default $leaf",
  "struct.get $node 1 (local.get $n)",
  "struct.get_s $node 0 (local.get $n)",
  "struct.get_u $node 0 (local.get $n)",
  "struct.set $node 2 (local.get $n) (f64.const 0)",
  "array.new $bytes (local.get $i) (local.get $i)",
  "array.new_default $calls (local.get $i)",
  "array.new_fixed $bytes 1 (local.get $i)",
  "array.new_data $bytes $data (local.get $i) (local.get $i)",
  "array.new_elem $calls $functions (local.get $i) (local.get $i)",
  "array.get $calls (local.get $c) (local.get $i)",
  "array.get_s $bytes (local.get $b) (local.get $i)",
  "array.get_u $bytes (local.get $b) (local.get $i)",
  "array.set $bytes (local.get $b) (local.get $i) (local.get $i)",
  "array.len (local.get $b)",
  "array.fill $calls (local.get $c) (local.get $i) (ref.func $first) (local.get $i)",
  "array.copy $bytes $bytes (local.get $b) (local.get $i) (local.get $b) (local.get $i) (local.get $i)",
  "array.init_data $bytes $data (local.get $b) (local.get $i) (local.get $i) (local.get $i)",
  "array.init_elem $calls $functions (local.get $c) (local.get $i) (local.get $i) (local.get $i)",
  "ref.test (ref $leaf) (local.get $n)",
  "ref.test nullref (local.get $n)",
  "ref.cast (ref $leaf) (local.get $n)",
  "ref.cast i31ref (local.get $n)",
  "br_on_cast 0 anyref (ref $leaf) (local.get $n)",
  "br_on_cast_fail 0 (ref null $node) (ref null $leaf) (local.get $n)",
  "any.convert_extern (ref.null extern)",
  "extern.convert_any (local.get $n)",
  "ref.i31 (local.get $i)",
  "i31.get_s (ref.null i31)",
  "i31.get_u (ref.null i31)",
];

/** For each GC or typed-reference operator, its name and a function that uses it, to follow `gcContext`. */
export const gcFunctions = expressions.map((expression) => [
  expression.split(" ")[0],
  `(func (param $i i32) (param $n (ref null $node)) (param $b (ref $bytes)) (param $c (ref $calls)) (result anyref)
    (${expression}) (return (local.get $n)))`,
]);
