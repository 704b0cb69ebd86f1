// The sum of squares, in 64 bits.
use crate::*;
pub type Data = Vec<i16>;

fn energy(samples: &[i16]) -> i64 {
    samples.iter().map(|&sample| sample as i64 * sample as i64).sum()
}

pub fn setup() -> Data {
    random(9601)
}

pub fn run(data: &mut Data) -> u32 {
    repeat(2500, data, |samples| energy(samples))
}
