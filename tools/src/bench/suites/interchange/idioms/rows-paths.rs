// The cheapest path to each cell of a grid, moving right or down.
use crate::*;
pub type Data = (Vec<Vec<u8>>, Vec<Vec<u32>>);

fn cheapest(cost: &[Vec<u8>], best: &mut [Vec<u32>]) {
    let (height, width) = (cost.len(), cost[0].len());
    if cfg!(swapped) {
        for y in 1..height {
            for x in 1..width {
                best[y][x] = best[y - 1][x].min(best[y][x - 1]) + cost[y][x] as u32;
            }
        }
    } else {
        for x in 1..width {
            for y in 1..height {
                best[y][x] = best[y - 1][x].min(best[y][x - 1]) + cost[y][x] as u32;
            }
        }
    }
}

pub fn setup() -> Data {
    (random_rows(1800, 1500), vec![vec![0; 1500]; 1800])
}

pub fn run((cost, best): &mut Data) {
    cheapest(cost, best)
}
