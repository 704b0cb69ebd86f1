(module (memory (export "m") 1)
 (func (export "f") (param $p i32) (param $n i32) (param $c i32) (result i32) (local $i i32) (local $j i32) (local $k i32) (local $l i32) (local $s i32)
  (loop $j
   (if (i32.gt_s (i32.add (local.get $c) (local.get $j)) (i32.const 0)) (then
    (local.set $k (i32.const 0))
    (loop $k (local.set $s (i32.add (local.get $s) (i32.load (i32.add (i32.shl (local.get $j) (i32.const 10)) (i32.shl (local.get $k) (i32.const 2)))))) (br_if $k (i32.lt_s (local.tee $k (i32.add (local.get $k) (i32.const 1))) (i32.add (local.get $c) (local.get $j)))))))
   (local.set $l (i32.const 0))
   (loop $l (local.set $i (i32.const 0))
    (loop $i
     (local.set $s (i32.add (local.get $s) (i32.load (i32.add (i32.shl (local.get $j) (i32.const 11)) (i32.add (i32.shl (local.get $i) (i32.const 9)) (i32.shl (local.get $l) (i32.const 2)))))))
     (br_if $i (i32.lt_s (local.tee $i (i32.add (local.get $i) (i32.const 1))) (local.get $n))))
    (br_if $l (i32.lt_s (local.tee $l (i32.add (local.get $l) (i32.const 1))) (local.get $n))))
   (br_if $j (i32.lt_s (local.tee $j (i32.add (local.get $j) (i32.const 1))) (local.get $n)))) (local.get $s)))
