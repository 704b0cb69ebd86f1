// Collections and sorting for twenty key types, which is about 10 MB of DWARF.
use std::collections::{BTreeMap, BinaryHeap, HashMap, VecDeque};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Key<const N: usize>([u32; N], String);

#[inline(never)]
fn work<const N: usize>(count: u32) -> usize {
    let key = |i: u32| Key::<N>([i.wrapping_mul(2654435761) % 97; N], (i % 13).to_string());
    let mut keys: Vec<_> = (0..count).map(key).collect();
    keys.sort();
    keys.dedup();
    let mut tree = BTreeMap::new();
    let mut table: HashMap<_, Vec<_>> = HashMap::new();
    for (at, each) in keys.iter().enumerate() {
        tree.insert(each.clone(), at);
        table.entry(each.clone()).or_default().push(at);
    }
    tree.remove(&key(3));
    let heap: BinaryHeap<_> = tree.keys().cloned().collect();
    let queue: VecDeque<_> = heap.into_sorted_vec().into_iter().rev().collect();
    format!("{queue:?}").len() + table.values().map(Vec::len).sum::<usize>()
}

macro_rules! each {
    ($count:expr; $($n:literal)*) => { 0 $(+ work::<$n>($count))* };
}

#[no_mangle]
pub extern "C" fn run(count: u32) -> usize {
    each!(count; 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20)
}
