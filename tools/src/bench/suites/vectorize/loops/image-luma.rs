// Packed RGB to gray, through floats.
use crate::*;
pub type Data = (Vec<u8>, Vec<u8>);

fn to_gray(gray: &mut [u8], rgb: &[u8]) {
    for (gray, p) in gray.iter_mut().zip(rgb.chunks_exact(3)) {
        *gray = (0.2126 * p[0] as f32 + 0.7152 * p[1] as f32 + 0.0722 * p[2] as f32) as u8;
    }
}

pub fn setup() -> Data {
    (random(5003), random(3 * 5003))
}

pub fn run(data: &mut Data) -> u32 {
    repeat(1000, data, |(gray, rgb)| to_gray(gray, rgb))
}
