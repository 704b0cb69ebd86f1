// Mixes two tracks of 16-bit samples.
use crate::*;
pub type Data = (Vec<i16>, Vec<i16>, Vec<i16>);

fn mix_tracks(out: &mut [i16], a: &[i16], b: &[i16]) {
    for i in 0..out.len() {
        out[i] = a[i].saturating_add(b[i]);
    }
}

pub fn setup() -> Data {
    (random(8821), random(8821), random(8821))
}

pub fn run(data: &mut Data) -> u32 {
    repeat(1000, data, |(out, a, b)| mix_tracks(out, a, b))
}
