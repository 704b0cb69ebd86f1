(module (memory (export "m") 1)
 (func (export "f") (param $p i32) (param $n i32) (param $q i32) (result i32) (local $k i32) (local $i i32) (local $s i32)
  (local.set $k (i32.load (local.get $q)))
  (loop $i
   (i32.store (i32.add (local.get $p) (i32.shl (local.get $i) (i32.const 2))) (i32.add (local.get $k) (local.get $i)))
   (local.set $k (i32.load (local.get $q)))
   (br_if $i (i32.lt_s (local.tee $i (i32.add (local.get $i) (i32.const 1))) (local.get $n)))) (local.get $i)))
