// A three-tap blur over windows of a row.
use crate::*;
pub type Data = (Vec<u8>, Vec<u8>);

fn blur(out: &mut [u8], row: &[u8]) {
    for (out, w) in out.iter_mut().zip(row.windows(3)) {
        *out = ((w[0] as u16 + 2 * w[1] as u16 + w[2] as u16 + 2) / 4) as u8;
    }
}

pub fn setup() -> Data {
    (random(12000), random(12002))
}

pub fn run(data: &mut Data) -> u32 {
    repeat(1000, data, |(out, row)| blur(out, row))
}
