;; struct { float key; int id; }: out[i] = a[i].key < b[i].key ? a[i] : b[i]
(module (memory (export "m") 1)
 (data (i32.const 0) "\00\00\80\3f\07\00\00\00") (data (i32.const 1024) "\00\00\00\40\09\00\00\00")
 (func (export "f") (param $n i32) (result i64) (local $i i32) (local $a i64) (local $b i64)
  (loop
   (local.set $a (i64.load (local.get $i))) (local.set $b (i64.load offset=1024 (local.get $i)))
   (i64.store offset=2048 (local.get $i) (select (local.get $a) (local.get $b)
     (f32.lt (f32.reinterpret_i32 (i32.wrap_i64 (local.get $a))) (f32.reinterpret_i32 (i32.wrap_i64 (local.get $b))))))
   (br_if 0 (i32.ne (local.tee $i (i32.add (local.get $i) (i32.const 8))) (i32.const 512))))
  (i64.load (i32.const 2048))))
