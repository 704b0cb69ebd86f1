(module (memory (export "m") 1)
 (func (export "f") (param $p i32) (param $n i32) (param $a i32) (result i32) (local $i i32) (local $j i32) (local $k i32) (local $s i32)
  (loop $j (local.set $k (i32.const 0))
   (loop $k (local.set $i (i32.const 0))
    (loop $i
     (local.set $s (i32.add (local.get $s) (i32.load (i32.add (i32.shl (local.get $i) (i32.const 10)) (i32.shl (local.get $j) (i32.const 2))))))
     (br_if $i (i32.lt_s (local.tee $i (i32.add (local.get $i) (i32.const 1))) (local.get $n))))
    (br_if $k (i32.lt_s (local.tee $k (i32.add (local.get $k) (i32.const 1))) (i32.add (i32.and (i32.div_s (local.get $a) (i32.const 3)) (i32.const 255)) (i32.const 1)))))
   (br_if $j (i32.lt_s (local.tee $j (i32.add (local.get $j) (i32.const 1))) (local.get $n)))) (local.get $s)))
