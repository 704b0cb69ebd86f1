// Marks the pixels that changed by more than a threshold.
use crate::*;
pub type Data = (Vec<u8>, Vec<u8>, Vec<u8>, u8);

fn changed(mask: &mut [u8], before: &[u8], after: &[u8], threshold: u8) {
    for ((mask, a), b) in mask.iter_mut().zip(before).zip(after) {
        *mask = if a.abs_diff(*b) > threshold { 255 } else { 0 };
    }
}

pub fn setup() -> Data {
    (random(15001), random(15001), random(15001), 40)
}

pub fn run(data: &mut Data) -> u32 {
    repeat(1000, data, |(mask, before, after, threshold)| changed(mask, before, after, *threshold))
}
