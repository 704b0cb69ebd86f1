(module (memory (export "m") 1)
(func (export "f") (param $n i64) (param $r i64) (param $a i32) (local $i i64) (local $j i64) (local $p i32)
(loop $i
 (local.set $j (select (i64.sub (local.get $i) (local.get $r)) (i64.const 0) (i64.gt_s (i64.sub (local.get $i) (local.get $r)) (i64.const 0))))
 (loop $j
  (local.set $p (i32.add (local.get $a) (i32.wrap_i64 (i64.shl (i64.add (i64.mul (local.get $j) (local.get $n)) (local.get $i)) (i64.const 2)))))
  (i32.store (local.get $p) (i32.add (i32.load (local.get $p)) (i32.const 1)))
  (br_if $j (i64.lt_s (local.tee $j (i64.add (local.get $j) (i64.const 1))) (local.get $n))))
 (br_if $i (i64.lt_s (local.tee $i (i64.add (local.get $i) (i64.const 1))) (local.get $n))))))
