//! Moves the cells along their rows, so that links are as upright as the drawing's width allows.

use super::grid::Grid;
use super::sizes::MARGIN;

/// What a drawing may spread to, if its fullest row is narrower. With the margins, it is the pane's width.
const ROOMY_WIDTH: f32 = 400.0;
/// How much more it matters that a lane runs straight than that an edge between two nodes does.
const LANE_PULL: f32 = 3.0;

/// The horizontal centre of every cell.
pub fn centres(grid: &Grid) -> Vec<f32> {
    let extent = |row: &Vec<usize>| row.iter().map(|&cell| 2.0 * grid.reach(cell)).sum::<f32>();
    let width = grid.rows.iter().map(extent).fold(ROOMY_WIDTH, f32::max);
    let mut centres = vec![width / 2.0; grid.cell_count()];
    let mut pools = Vec::new();
    let sweeps = grid.sweeps(4, 40);
    for sweep in 0..sweeps {
        // First every link pulls as a spring does. Later those that are nearly upright pull hardest, and snap straight.
        let softness = if 2 * sweep < sweeps { width } else { 4.0 };
        for index in 0..grid.rows.len() {
            let row = &grid.rows[if sweep % 2 == 0 { index } else { grid.rows.len() - 1 - index }];
            settle(grid, row, width - extent(row), softness, &mut centres, &mut pools);
        }
    }
    straighten_lanes(grid, width, &mut centres);
    let left = (0..grid.cell_count()).map(|cell| centres[cell] - grid.reach(cell)).fold(width, f32::min);
    centres.iter().map(|centre| (centre - left + MARGIN).round()).collect()
}

/// Neighbouring cells that press against each other, and so move as one.
struct Pool {
    cells: usize,
    pull: f32,
    /// How far right of their leftmost possible places they would like to be.
    shift: f32,
}

/// Puts each cell of a row as near as it can be to where its links pull it. Neighbours that would overlap form a pool,
/// which goes to the weighted mean of their wishes.
fn settle(grid: &Grid, row: &[usize], slack: f32, softness: f32, centres: &mut [f32], pools: &mut Vec<Pool>) {
    let mut left = 0.0;
    for &cell in row {
        let (pull, wanted) = wish(grid, cell, softness, centres);
        centres[cell] = left + grid.reach(cell);
        left += 2.0 * grid.reach(cell);
        let mut pool = Pool { cells: 1, pull, shift: wanted - centres[cell] };
        while let Some(last) = pools.pop_if(|last| last.shift > pool.shift) {
            let pull = last.pull + pool.pull;
            let shift = (last.shift * last.pull + pool.shift * pool.pull) / pull;
            pool = Pool { cells: last.cells + pool.cells, pull, shift };
        }
        pools.push(pool);
    }
    let shifts = pools.drain(..).flat_map(|pool| std::iter::repeat_n(pool.shift.min(slack).max(0.0), pool.cells));
    row.iter().zip(shifts).for_each(|(&cell, shift)| centres[cell] += shift);
}

/// How hard a cell's links pull, and where to.
fn wish(grid: &Grid, cell: usize, softness: f32, centres: &[f32]) -> (f32, f32) {
    const INERTIA: f32 = 1e-6;
    let (mut total, mut moment) = (INERTIA, INERTIA * centres[cell]);
    for other in grid.above.of(cell).chain(grid.below.of(cell)) {
        let strength = if grid.is_lane(cell) && grid.is_lane(other) { LANE_PULL } else { 1.0 };
        let pull = strength / (softness + (centres[other] - centres[cell]).abs());
        total += pull;
        moment += pull * centres[other];
    }
    (total, moment / total)
}

/// Takes the small kinks out of lanes: each stretch that has one place free in all its rows moves there.
fn straighten_lanes(grid: &Grid, width: f32, centres: &mut [f32]) {
    let mut sides = vec![(None, None); grid.cell_count()];
    for pair in grid.rows.iter().flat_map(|row| row.windows(2)) {
        sides[pair[0]].1 = Some(pair[1]);
        sides[pair[1]].0 = Some(pair[0]);
    }
    let free = |cell: usize, centres: &[f32]| {
        let (left, right) = sides[cell];
        let least = left.map_or(0.0, |left| centres[left] + grid.reach(left));
        let most = right.map_or(width, |right| centres[right] - grid.reach(right));
        (least + grid.reach(cell), most - grid.reach(cell))
    };
    for _ in 0..grid.sweeps(1, 3) {
        // The cells of a lane have consecutive numbers.
        let mut lanes = (0..grid.cell_count()).filter(|&cell| grid.is_lane(cell)).peekable();
        while let Some(first) = lanes.next() {
            let (mut last, (mut least, mut most)) = (first, free(first, centres));
            while let Some(next) = lanes.next_if(|&next| {
                let (low, high) = free(next, centres);
                grid.above.of(next).eq([last]) && low.max(least) <= high.min(most)
            }) {
                let (low, high) = free(next, centres);
                (last, least, most) = (next, least.max(low), most.min(high));
            }
            let place = centres[first.midpoint(last)].min(most).max(least);
            centres[first..=last].fill(place);
        }
    }
}
