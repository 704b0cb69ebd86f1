// RGBA to BGRA, in place.
use crate::*;
pub type Data = Vec<u8>;

fn swap_red_and_blue(pixels: &mut [u8]) {
    for pixel in pixels.chunks_exact_mut(4) {
        pixel.swap(0, 2);
    }
}

pub fn setup() -> Data {
    random(4 * 6001)
}

pub fn run(data: &mut Data) -> u32 {
    repeat(3001, data, |pixels| swap_red_and_blue(pixels))
}
