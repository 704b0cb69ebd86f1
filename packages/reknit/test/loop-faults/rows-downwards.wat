(module (memory (export "m") 1)
(func (export "f") (param $n i32) (param $a i32) (param $b i32) (param $c i32) (local $i i32) (local $j i32) (local $s i32)
(local.set $i (i32.const 0)) (loop $i
 (local.set $j (i32.const 0)) (loop $j
 (i32.store (i32.add (local.get $a) (i32.shl (i32.add (i32.mul (local.get $j) (local.get $n)) (local.get $i)) (i32.const 2))) (i32.add (i32.const 1) (i32.load (i32.add (i32.load offset=4096 (i32.shl (i32.sub (i32.sub (local.get $n) (i32.const 1)) (local.get $j)) (i32.const 2))) (i32.shl (local.get $i) (i32.const 2))))))
 (br_if $j (i32.lt_s (local.tee $j (i32.add (local.get $j) (i32.const 1))) (local.get $n))))
 (br_if $i (i32.lt_s (local.tee $i (i32.add (local.get $i) (i32.const 1))) (local.get $n))))
))
