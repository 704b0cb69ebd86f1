// Halves a row by averaging neighbours, with indices and their bounds checks.
use crate::*;
pub type Data = (Vec<u8>, Vec<u8>);

fn halve(out: &mut [u8], row: &[u8]) {
    for x in 0..out.len() {
        out[x] = ((row[2 * x] as u32 + row[2 * x + 1] as u32 + 1) >> 1) as u8;
    }
}

pub fn setup() -> Data {
    (random(8005), random(16010))
}

pub fn run(data: &mut Data) -> u32 {
    repeat(2000, data, |(out, row)| halve(out, row))
}
