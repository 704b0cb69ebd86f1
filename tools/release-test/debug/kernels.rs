use std::slice::{from_raw_parts, from_raw_parts_mut};

static mut CELLS: [i32; 64 * 64] = [0; 64 * 64];

#[inline(never)]
fn item(items: &[i32], index: usize) -> i32 {
    items[index]
}

#[inline(never)]
fn scaled(value: i32, divisor: i32) -> i32 {
    value * 2 / divisor + 1
}

#[no_mangle]
pub extern "C" fn buffer() -> *mut i32 {
    &raw mut CELLS as *mut i32
}

#[no_mangle]
pub unsafe extern "C" fn checked(items: *const i32, length: usize, count: usize, divisor: i32) -> i32 {
    let items = from_raw_parts(items, length);
    (0..count).map(|i| scaled(item(items, i) + 1, divisor - i as i32)).sum()
}

#[no_mangle]
pub unsafe extern "C" fn columns(grid: *mut i32, size: usize) {
    let grid = from_raw_parts_mut(grid, size * size);
    for x in 0..size {
        for y in 0..size {
            let old = grid[y * size + x];
            grid[y * size + x] = old * 3 + 1;
        }
    }
}

#[no_mangle]
pub unsafe extern "C" fn add(to: *mut i32, from: *const i32, count: usize) {
    for i in 0..count {
        let value = *from.add(i);
        *to.add(i) = value + 7;
    }
}

#[no_mangle]
pub unsafe extern "C" fn untouched(address: *const i32, divisor: i32) -> i32 {
    let loaded = *address;
    (loaded + 1) / divisor
}

#[no_mangle]
pub unsafe extern "C" fn library(text: *const u8, count: usize) -> usize {
    let mut words: Vec<String> = (0..count).map(|i| format!("{}{}", i % 7, *text)).collect();
    words.sort();
    words[0].len()
}
