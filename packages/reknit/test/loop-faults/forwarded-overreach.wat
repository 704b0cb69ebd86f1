(module (memory (export "m") 1)
(func (export "f") (param $a i32) (param $b i32) (param $n i32) (param $m i32) (local $i i32) (local $j i32) (local $prev i32) (local $x i32) (local $p i32)
 (loop $i
  (local.set $j (i32.const 0)) (local.set $prev (i32.const 0))
  (loop $j
   (local.set $p (i32.sub (i32.add (local.get $a) (i32.shl (local.get $i) (i32.const 3))) (i32.shl (local.get $j) (i32.const 9))))
   (local.set $x (i32.load (local.get $p)))
   (i32.store (i32.add (local.get $b) (i32.add (i32.shl (local.get $i) (i32.const 2)) (i32.shl (local.get $j) (i32.const 9))))
     (i32.add (i32.mul (local.get $x) (local.get $prev)) (i32.load offset=512 (local.get $p))))
   (local.set $prev (local.get $x))
   (br_if $j (i32.lt_s (local.tee $j (i32.add (local.get $j) (i32.const 1))) (local.get $m))))
  (br_if $i (i32.lt_s (local.tee $i (i32.add (local.get $i) (i32.const 1))) (local.get $n))))))
