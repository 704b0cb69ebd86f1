(module (memory (export "m") 1)
(func (export "f") (param $a i32) (param $b i32) (param $n i32) (local $i i32) (local $k i32) (local $p i32)
 (loop $i (local.set $k (i32.const 0))
  (loop $k
   (local.set $p (i32.add (local.get $a) (i32.add (i32.shl (local.get $k) (i32.const 2)) (i32.shl (local.get $i) (i32.const 9)))))
   (i32.store (local.get $p) (i32.add (i32.load (local.get $p)) (i32.const 1)))
   (br_if $k (i32.lt_s (local.tee $k (i32.add (local.get $k) (i32.const 1))) (local.get $n))))
  (local.set $k (i32.const 0))
  (loop $k
   (local.set $p (i32.add (local.get $b) (i32.add (i32.shl (local.get $i) (i32.const 2)) (i32.shl (local.get $k) (i32.const 9)))))
   (i32.store (local.get $p) (i32.add (i32.load (local.get $p)) (i32.const 2)))
   (br_if $k (i32.lt_s (local.tee $k (i32.add (local.get $k) (i32.const 1))) (local.get $n))))
  (br_if $i (i32.lt_s (local.tee $i (i32.add (local.get $i) (i32.const 1))) (local.get $n))))))
