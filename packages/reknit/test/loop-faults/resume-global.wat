(module (memory (export "m") 1) (global $g (export "g") (mut i32) (i32.const 0))
 (func (export "f") (param $n i32) (param $r i32) (result i32) (local $i i32)
  (loop
   (global.set $g (i32.add (global.get $g) (i32.add (i32.load8_u (local.get $i)) (i32.const 2))))
   (br_if 0 (i32.lt_s (local.tee $i (i32.add (local.get $i) (i32.const 1))) (local.get $n))))
  (local.get $i)))
