(module (memory (export "m") 1)
 (func (export "f") (param $len i32) (param $n i32) (param $k i32) (result i32) (local $i i32) (local $s i32) (local $j i32)
  (loop $l
   (if (i32.ge_u (local.get $i) (local.get $len)) (then unreachable))
   (local.set $s (i32.add (local.get $s) (i32.load8_u (local.get $i))))
   (br_if $l (i32.lt_s (local.tee $i (i32.add (local.get $i) (i32.const 1))) (local.get $n))))
  (loop $l
   (if (i32.ge_u (local.get $i) (local.get $len)) (then unreachable))
   (local.set $s (i32.xor (local.get $s) (i32.load8_u (local.get $i))))
   (br_if $l (i32.lt_s (local.tee $i (i32.add (local.get $i) (i32.const 1))) (local.get $k))))
  (i32.add (i32.mul (local.get $s) (i32.const 1)) (i32.add (i32.sub (local.get $n) (local.get $n)) (i32.div_u (i32.const 8) (i32.const 2)))))
 (data (i32.const 0) "abcdefghijklmnopqrstuvwxyz"))
