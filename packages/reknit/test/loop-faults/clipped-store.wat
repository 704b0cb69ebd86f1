(module (memory (export "m") 1)
(func (export "f") (param $a i32) (param $n i32) (local $i i32) (local $p i32)
 (loop $l
  (local.set $p (i32.add (local.get $a) (i32.shl (local.get $i) (i32.const 1))))
  (if (i32.lt_s (local.get $i) (i32.const 10)) (then (i32.store8 (local.get $p) (i32.const 7))) (else (i32.store8 (local.get $p) (local.get $i))))
  (br_if $l (i32.lt_s (local.tee $i (i32.add (local.get $i) (i32.const 1))) (local.get $n))))))
