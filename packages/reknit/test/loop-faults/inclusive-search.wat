(module (memory (export "m") 1)
 (func (export "f") (param $p i32) (param $i i32) (param $n i32) (result i32)
  (block $out (loop $l
   (i32.store (local.get $p) (i32.const 7))
   (local.set $p (i32.add (local.get $p) (i32.const 4)))
   (br_if $out (i32.eqz (i32.lt_u (local.get $i) (local.get $n))))
   (local.set $i (i32.add (local.get $i) (i32.lt_u (local.get $i) (local.get $n))))
   (br_if $l (i32.and (local.get $i) (i32.const 63)))))
  (local.get $i)))
