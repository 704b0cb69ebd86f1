// The number of bits in which two fingerprints differ.
use crate::*;
pub type Data = (Vec<u8>, Vec<u8>);

fn distance(a: &[u8], b: &[u8]) -> u32 {
    a.iter().zip(b).map(|(a, b)| (a ^ b).count_ones()).sum()
}

pub fn setup() -> Data {
    (random(2048), random(2048))
}

pub fn run(data: &mut Data) -> u32 {
    repeat(10000, data, |(a, b)| distance(a, b))
}
