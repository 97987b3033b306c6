//! Lines up two short runs of items without changing the order of either.

/// The table for one run has at most this many cells. A longer run is cut in two, which may miss a few pairs at the cut.
const MOST_CELLS: usize = 1 << 18;

/// The pairs, in order, that are worth the most together. Two items that are worth 0 are never paired.
pub fn best(lefts: &[usize], rights: &[usize], worth: &dyn Fn(usize, usize) -> u32) -> Vec<(usize, usize)> {
    if lefts.is_empty() || rights.is_empty() {
        return Vec::new();
    }
    if lefts.len().saturating_mul(rights.len()) > MOST_CELLS {
        let (lefts, rights) = (lefts.split_at(lefts.len() / 2), rights.split_at(rights.len() / 2));
        return [best(lefts.0, rights.0, worth), best(lefts.1, rights.1, worth)].concat();
    }
    // Each cell holds the most that the items from there on are worth.
    let width = rights.len() + 1;
    let mut table = vec![0; (lefts.len() + 1) * width];
    let paired = |table: &[u32], row: usize, column: usize| match worth(lefts[row], rights[column]) {
        0 => 0,
        worth => worth + table[(row + 1) * width + column + 1],
    };
    for row in (0..lefts.len()).rev() {
        for column in (0..rights.len()).rev() {
            let cell = row * width + column;
            table[cell] = paired(&table, row, column).max(table[cell + 1]).max(table[cell + width]);
        }
    }
    let (mut pairs, mut row, mut column) = (Vec::new(), 0, 0);
    while let most @ 1.. = table[row * width + column] {
        if paired(&table, row, column) == most {
            pairs.push((lefts[row], rights[column]));
            (row, column) = (row + 1, column + 1);
        } else if table[(row + 1) * width + column] == most {
            row += 1;
        } else {
            column += 1;
        }
    }
    pairs
}
