// The crate's root for a program in Rust, which defines `Data`, `setup` and `run`. `checksum` covers all of `Data`.
#![allow(dead_code)]
use std::hint::black_box;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

mod program;

static mut DATA: *mut program::Data = std::ptr::null_mut();

#[no_mangle]
extern "C" fn setup() {
    unsafe { DATA = Box::into_raw(Box::new(program::setup())) }
}

#[no_mangle]
extern "C" fn run() -> u32 {
    program::run(unsafe { &mut *DATA }).digest()
}

#[no_mangle]
extern "C" fn checksum() -> u32 {
    unsafe { &*DATA }.digest()
}

fn random_word() -> u32 {
    static STATE: AtomicU32 = AtomicU32::new(2463534242);
    let mut x = STATE.load(Relaxed);
    x ^= x << 13;
    x ^= x >> 17;
    x ^= x << 5;
    STATE.store(x, Relaxed);
    x
}

trait Random {
    fn random() -> Self;
}

trait Digest {
    fn digest(&self) -> u32;
}

macro_rules! numbers {
    ($scale:expr; $($type:ty),*) => {$(
        impl Random for $type {
            fn random() -> Self {
                random_word() as i32 as $type / $scale
            }
        }
        impl Digest for $type {
            fn digest(&self) -> u32 {
                self.to_le_bytes().iter().fold(0, |sum, &byte| mix(sum, byte.into()))
            }
        }
    )*};
}
numbers!(1; u8, i8, u16, i16, u32, i32, u64, i64, usize);
numbers!(2147483648.0; f32, f64);

macro_rules! tuples {
    ($(($($part:ident $at:tt),*))*) => {$(
        impl<$($part: Digest),*> Digest for ($($part,)*) {
            fn digest(&self) -> u32 {
                [$(self.$at.digest()),*].into_iter().fold(0, mix)
            }
        }
    )*};
}
tuples!(() (A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3));

impl<T: Digest> Digest for Vec<T> {
    fn digest(&self) -> u32 {
        self.iter().map(T::digest).fold(0, mix)
    }
}

fn mix(sum: u32, word: u32) -> u32 {
    (sum ^ word).wrapping_mul(16777619)
}

/// Integers of any value, or reals from -1 to 1.
fn random<T: Random>(count: usize) -> Vec<T> {
    (0..count).map(|_| T::random()).collect()
}

fn random_rows<T: Random>(rows: usize, columns: usize) -> Vec<Vec<T>> {
    (0..rows).map(|_| random(columns)).collect()
}

fn text(count: usize) -> Vec<u8> {
    (0..count).map(|_| b"etaoin shrdlu ETAOIN, cmfwyp 19\n"[random_word() as usize % 32]).collect()
}

fn repeat<Data, Result: Digest>(times: u32, data: &mut Data, work: impl Fn(&mut Data) -> Result) -> u32 {
    (0..times).map(|_| work(black_box(&mut *data)).digest()).fold(0, mix)
}
