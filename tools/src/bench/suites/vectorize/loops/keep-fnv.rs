// FNV-1a: each step needs the one before.
use crate::*;
pub type Data = Vec<u8>;

fn fnv(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0x811c9dc5, |hash, &byte| (hash ^ byte as u32).wrapping_mul(0x01000193))
}

pub fn setup() -> Data {
    text(10007)
}

pub fn run(data: &mut Data) -> u32 {
    repeat(1000, data, |bytes| fnv(bytes))
}
