// Two hexadecimal digits for each byte.
use crate::*;
pub type Data = (Vec<u8>, Vec<u8>);

fn digit(nibble: u8) -> u8 {
    if nibble < 10 { b'0' + nibble } else { b'a' + nibble - 10 }
}

fn to_hex(out: &mut [u8], bytes: &[u8]) {
    for (pair, byte) in out.chunks_exact_mut(2).zip(bytes) {
        pair[0] = digit(byte >> 4);
        pair[1] = digit(byte & 15);
    }
}

pub fn setup() -> Data {
    (random(2 * 6007), random(6007))
}

pub fn run(data: &mut Data) -> u32 {
    repeat(1500, data, |(out, bytes)| to_hex(out, bytes))
}
