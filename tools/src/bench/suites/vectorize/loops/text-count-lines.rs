// Counts the line ends.
use crate::*;
pub type Data = Vec<u8>;

fn count_lines(text: &[u8]) -> usize {
    text.iter().filter(|&&byte| byte == b'\n').count()
}

pub fn setup() -> Data {
    text(20011)
}

pub fn run(data: &mut Data) -> u32 {
    repeat(1000, data, |text| count_lines(text))
}
