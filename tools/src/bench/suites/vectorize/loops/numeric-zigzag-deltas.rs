// Differences of neighbours, folded so that small ones stay small.
use crate::*;
pub type Data = (Vec<u64>, Vec<i64>);

fn encode(out: &mut [u64], times: &[i64]) {
    for i in 1..times.len() {
        let delta = times[i].wrapping_sub(times[i - 1]);
        out[i] = (delta << 1 ^ delta >> 63) as u64;
    }
}

pub fn setup() -> Data {
    (random(2003), random(2003))
}

pub fn run(data: &mut Data) -> u32 {
    repeat(8000, data, |(out, times)| encode(out, times))
}
