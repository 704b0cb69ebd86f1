(module (func $grow (drop (memory.grow (i32.const 0)))) (memory (export "m") 1) (global $g (export "g") (mut i32) (i32.const 0))
 (func (export "f") (param $p i32) (param $n i32) (param $cap i32) (local $i i32) (local $j i32)
  (loop $j
   (if (i32.eq (local.get $j) (local.get $cap)) (then (call $grow)))
   (local.set $i (i32.const 0))
   (loop $i
    (global.set $g (i32.add (global.get $g) (i32.load (i32.add (local.get $p) (i32.add (i32.shl (local.get $i) (i32.const 10)) (i32.shl (local.get $j) (i32.const 2)))))))
    (br_if $i (i32.lt_s (local.tee $i (i32.add (local.get $i) (i32.const 1))) (local.get $n))))
   (br_if $j (i32.lt_s (local.tee $j (i32.add (local.get $j) (i32.const 1))) (local.get $n))))))
