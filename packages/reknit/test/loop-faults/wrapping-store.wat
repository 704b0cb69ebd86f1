(module (memory (export "m") 1)
 (func (export "f") (param $x i32) (param $y i32) (param $len i32) (param $n i32) (result i32) (local $i i32)
  (i32.store (local.get $len) (i32.const 1000))
  (loop $l
   (if (i32.ge_u (local.get $i) (i32.load (local.get $len))) (then unreachable))
   (i32.store (i32.add (i32.add (local.get $x) (local.get $y)) (i32.shl (local.get $i) (i32.const 2))) (i32.const 0))
   (br_if $l (i32.lt_s (local.tee $i (i32.add (local.get $i) (i32.const 1))) (local.get $n))))
  (local.get $i)))
