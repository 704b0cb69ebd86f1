(module (memory (export "m") 1)
 (func (export "f") (param $bits i32) (result i32) (local $i i32) (local $m f32)
  (local.set $m (f32.reinterpret_i32 (local.get $bits)))
  (loop
   (local.set $m (select (f32.min (local.get $m) (f32.load offset=1024 (local.get $i))) (local.get $m) (i32.load (local.get $i))))
   (br_if 0 (i32.ne (local.tee $i (i32.add (local.get $i) (i32.const 4))) (i32.const 512))))
  (i32.reinterpret_f32 (local.get $m))))
