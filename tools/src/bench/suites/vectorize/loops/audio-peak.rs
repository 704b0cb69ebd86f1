// The largest magnitude among 16-bit samples.
use crate::*;
pub type Data = Vec<i16>;

fn peak(samples: &[i16]) -> u16 {
    samples.iter().map(|sample| sample.unsigned_abs()).max().unwrap_or(0)
}

pub fn setup() -> Data {
    random::<i16>(9601).iter().map(|sample| sample / 3).collect()
}

pub fn run(data: &mut Data) -> u32 {
    repeat(1500, data, |samples| peak(samples))
}
