(module (memory (export "m") 1)
 (func (export "f") (param $n i32) (param $len i32) (result i32) (local $i i32) (local $j i32) (local $x i32) (local $y i32) (local $s i32)
  (loop $j
   (local.set $x (i32.shr_u (local.get $j) (i32.const 1)))
   (local.set $y (i32.shr_u (i32.add (local.get $j) (i32.const 8)) (i32.const 2)))
   (local.set $i (select (local.get $x) (local.get $y) (i32.gt_s (local.get $x) (local.get $y))))
   (loop $i
    (if (i32.ge_u (i32.add (i32.sub (local.get $i) (local.get $j)) (i32.const 1)) (local.get $len)) (then unreachable))
    (local.set $s (i32.add (local.get $s) (i32.load8_u (local.get $i))))
    (br_if $i (i32.ne (local.tee $i (i32.add (local.get $i) (i32.const 1))) (i32.const 50))))
   (br_if $j (i32.lt_s (local.tee $j (i32.add (local.get $j) (i32.const 1))) (i32.const 20)))) (local.get $s)))
