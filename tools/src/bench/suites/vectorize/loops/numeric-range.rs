// The least and the greatest value, in one pass.
use crate::*;
pub type Data = Vec<i32>;

fn range(values: &[i32]) -> (i32, i32) {
    values.iter().fold((i32::MAX, i32::MIN), |(low, high), &value| (low.min(value), high.max(value)))
}

pub fn setup() -> Data {
    random(6007)
}

pub fn run(data: &mut Data) -> u32 {
    repeat(3000, data, |values| range(values))
}
