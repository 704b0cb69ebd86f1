(module (memory $a (export "m") 1) (memory $b i64 1)
 (func (export "f") (param $n i32) (param $t i32) (param $u i32) (local $i i32) (local $j i32)
  (loop $i (local.set $j (i32.const 0)) (loop $j
   (i32.store $a (i32.add (i32.load $a (i32.add (local.get $t) (i32.shl (local.get $j) (i32.const 2)))) (i32.shl (local.get $i) (i32.const 2)))
     (i32.load $b (i64.add (i64.load $a (i32.add (local.get $u) (i32.shl (local.get $j) (i32.const 3)))) (i64.shl (i64.extend_i32_u (local.get $i)) (i64.const 2)))))
   (br_if $j (i32.lt_s (local.tee $j (i32.add (local.get $j) (i32.const 1))) (local.get $n))))
   (br_if $i (i32.lt_s (local.tee $i (i32.add (local.get $i) (i32.const 1))) (local.get $n))))))
