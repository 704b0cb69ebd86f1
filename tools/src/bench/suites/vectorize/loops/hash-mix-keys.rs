// MurmurHash3's finalizer on each key, then its bucket.
use crate::*;
pub type Data = (Vec<u32>, Vec<u32>, u32);

fn buckets(out: &mut [u32], keys: &[u32], mask: u32) {
    for (out, &key) in out.iter_mut().zip(keys) {
        let mut h = key ^ key >> 16;
        h = h.wrapping_mul(0x85ebca6b);
        h ^= h >> 13;
        h = h.wrapping_mul(0xc2b2ae35);
        *out = (h ^ h >> 16) & mask;
    }
}

pub fn setup() -> Data {
    (random(4099), random(4099), 0xffff)
}

pub fn run(data: &mut Data) -> u32 {
    repeat(3000, data, |(out, keys, mask)| buckets(out, keys, *mask))
}
