// Latin-1 to UTF-16, by extending a vector.
use crate::*;
pub type Data = (Vec<u16>, Vec<u8>);

fn widen(out: &mut Vec<u16>, text: &[u8]) {
    out.clear();
    out.extend(text.iter().map(|&byte| u16::from(byte)));
}

pub fn setup() -> Data {
    (Vec::new(), text(10007))
}

pub fn run(data: &mut Data) -> u32 {
    repeat(3000, data, |(out, text)| widen(out, text))
}
