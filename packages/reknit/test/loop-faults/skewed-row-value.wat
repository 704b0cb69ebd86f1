(module (memory (export "m") 2) (func (export "fill") (local $a i32) (loop $a (i32.store (local.get $a) (i32.shr_u (i32.mul (i32.add (local.get $a) (i32.const 4)) (i32.const 0x9e3779b1)) (i32.const 20))) (br_if $a (i32.lt_u (local.tee $a (i32.add (local.get $a) (i32.const 4))) (i32.const 65536)))))
(func (export "f") (param $n i32) (param $a i32) (param $b i32) (param $c i32) (local $i i32) (local $j i32) (local $s i32)
(local.set $i (i32.const 0)) (loop $i
 (local.set $j (i32.const 0)) (loop $j
 (local.set $s (i32.load (i32.shl (local.get $j) (i32.const 2))))(i32.store (i32.add (local.get $a) (i32.shl (i32.add (i32.mul (i32.add (local.get $i) (local.get $j)) (i32.const 64)) (local.get $i)) (i32.const 2))) (i32.add (i32.add (i32.add (i32.load (i32.add (local.get $b) (i32.shl (i32.add (i32.mul (i32.add (local.get $i) (local.get $j)) (i32.const 64)) (local.get $i)) (i32.const 2)))) (i32.load (i32.add (local.get $c) (i32.shl (i32.add (i32.mul (i32.add (local.get $i) (local.get $j)) (i32.const 64)) (local.get $i)) (i32.const 2))))) (i32.load (i32.add (i32.add (local.get $c) (i32.shl (i32.add (i32.mul (i32.add (local.get $i) (local.get $j)) (i32.const 64)) (local.get $i)) (i32.const 2))) (i32.const 4)))) (i32.add (local.get $s) (i32.load (local.get $s)))))
 (br_if $j (i32.lt_s (local.tee $j (i32.add (local.get $j) (i32.const 1))) (i32.sub (local.get $n) (local.get $i)))))
 (br_if $i (i32.lt_s (local.tee $i (i32.add (local.get $i) (i32.const 1))) (local.get $n))))
))
