// Searches backwards.
use crate::*;
pub type Data = Vec<u8>;

fn last_separator(text: &[u8]) -> usize {
    text.iter().rposition(|&byte| byte == b'/').unwrap_or(0)
}

pub fn setup() -> Data {
    [text(50), vec![b'/'], text(3001)].concat()
}

pub fn run(data: &mut Data) -> u32 {
    repeat(8000, data, |text| last_separator(text))
}
