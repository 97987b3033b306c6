//! Orders the cells of each row so that few links cross.

use super::grid::Grid;
use super::lists::Lists;
use crate::sorting::Arrange;

/// Swapping neighbours finds what sorting misses, but is only worth its time in a drawing small enough to be read.
const MAX_CELLS_FOR_SWAPS: usize = 1500;

/// Sweeps down and up in turn, sorting each row by the mean position of its cells' neighbours in the row just done,
/// and keeps the best order seen.
pub fn reduce_crossings(grid: &mut Grid) {
    let mut positions = vec![0; grid.cell_count()];
    grid.rows.iter().for_each(|row| number(row, &mut positions));
    let mut best = (usize::MAX, Vec::new());
    for sweep in 0..grid.sweeps(3, 13) {
        if sweep % 2 == 0 {
            grid.rows.iter_mut().skip(1).for_each(|row| sort(row, &grid.above, &mut positions));
        } else {
            grid.rows.iter_mut().rev().skip(1).for_each(|row| sort(row, &grid.below, &mut positions));
        }
        if grid.cell_count() <= MAX_CELLS_FOR_SWAPS {
            swap_neighbours(grid, &mut positions);
        }
        let count = crossings(grid, &positions);
        if count < best.0 {
            best = (count, grid.rows.clone());
        }
    }
    grid.rows = best.1;
}

fn number(row: &[usize], positions: &mut [usize]) {
    row.iter().enumerate().for_each(|(position, &cell)| positions[cell] = position);
}

/// A cell with no neighbours on that side keeps its place.
fn sort(row: &mut [usize], neighbours: &Lists, positions: &mut [usize]) {
    const PRECISION: usize = 64;
    let is_linked = |cell: usize| neighbours.of(cell).len() > 0;
    let mean = |cell: usize| {
        neighbours.of(cell).map(|other| positions[other] * PRECISION).sum::<usize>() / neighbours.of(cell).len()
    };
    let mut sorted: Vec<_> = row.iter().filter(|&&cell| is_linked(cell)).map(|&cell| (mean(cell), cell)).collect();
    sorted.arrange_by_key(|&(mean, _)| mean);
    row.iter_mut().filter(|cell| is_linked(**cell)).zip(sorted).for_each(|(place, (_, cell))| *place = cell);
    number(row, positions);
}

fn swap_neighbours(grid: &mut Grid, positions: &mut [usize]) {
    const ROUNDS: usize = 6;
    for _ in 0..ROUNDS {
        let mut improved = false;
        for row in &mut grid.rows {
            for right in 1..row.len() {
                let (a, b) = (row[right - 1], row[right]);
                let pairs = [&grid.above, &grid.below]
                    .into_iter()
                    .flat_map(|side| side.of(a).flat_map(move |ours| side.of(b).map(move |theirs| (ours, theirs))));
                let gain: i32 = pairs.map(|(ours, theirs)| positions[ours].cmp(&positions[theirs]) as i32).sum();
                if gain > 0 {
                    row.swap(right - 1, right);
                    positions.swap(a, b);
                    improved = true;
                }
            }
        }
        if !improved {
            break;
        }
    }
}

/// Counts, for each link, the links from further left that end further right, with a Fenwick tree over the lower row.
fn crossings(grid: &Grid, positions: &[usize]) -> usize {
    let mut total = 0_usize;
    for pair in grid.rows.windows(2) {
        let width = pair[1].len();
        let mut ends = vec![0; width + 1];
        for &cell in &pair[0] {
            let from_the_right = grid.below.of(cell).map(|lower| width - positions[lower]);
            for mut index in from_the_right.clone().map(|index| index - 1) {
                while index > 0 {
                    total = total.saturating_add(ends[index]);
                    index &= index - 1;
                }
            }
            for mut index in from_the_right {
                while index <= width {
                    ends[index] += 1;
                    index += index & index.wrapping_neg();
                }
            }
        }
    }
    total
}
