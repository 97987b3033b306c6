//! Two listings side by side in a terminal.

use std::io::{self, Write};

use serde_json::{Value, json};
use wavelens::count;
use wavelens::view::{Difference, PairListing, PairedRow, Row};

use crate::report::printable;

/// Rows that are the same are shown only this near to one that differs.
const CONTEXT: usize = 3;
/// A longer instruction on the left pushes its own right side over, and no other.
const WIDEST_COLUMN: usize = 64;

pub fn write(listing: &PairListing, all: bool, out: &mut dyn Write) -> io::Result<()> {
    let rows = &listing.rows;
    let is_shown = |at: &usize| {
        let near = &rows[at.saturating_sub(CONTEXT)..(at + CONTEXT + 1).min(rows.len())];
        all || near.iter().any(|row| row.difference != Difference::Same)
    };
    let shown: Vec<usize> = (0..rows.len()).filter(is_shown).collect();
    let width = shown.iter().map(|&at| cell(&rows[at].left).chars().count()).max().unwrap_or(0).min(WIDEST_COLUMN);
    writeln!(
        out,
        "\nBefore and after, with their lines. - gone, + added, < moved from here, > moved to here, | changed"
    )?;
    let mut next = 0;
    for at in shown.into_iter().chain([rows.len()]) {
        if at > next {
            writeln!(out, "{:>7} … {} the same", "", count(at - next, "row"))?;
        }
        if let Some(row) = rows.get(at) {
            writeln!(out, "{}", format!("{:width$} {} {}", cell(&row.left), sign(row), cell(&row.right)).trim_end())?;
        }
        next = at + 1;
    }
    Ok(())
}

fn cell(row: &Option<Row>) -> String {
    let Some(Row { line, instr, text, .. }) = row else { return String::new() };
    let (line, indent) =
        (line.map_or_else(String::new, |line| line.to_string()), if instr.is_some() { "  " } else { "" });
    format!("{line:>7} {indent}{}", printable(text))
}

fn sign(row: &PairedRow) -> char {
    match (row.difference, row.left.is_some()) {
        (Difference::Same, _) => ' ',
        (Difference::Rewritten, _) => '|',
        (Difference::Moved, true) => '<',
        (Difference::Moved, false) => '>',
        (Difference::Alone, true) => '-',
        (Difference::Alone, false) => '+',
    }
}

pub fn to_json(listing: &PairListing) -> Value {
    let side = |row: &Option<Row>| row.as_ref().map(|row| json!({ "line": row.line, "text": row.text }));
    let row = |row: &PairedRow| {
        let difference = match row.difference {
            Difference::Same => "same",
            Difference::Rewritten => "changed",
            Difference::Moved => "moved",
            Difference::Alone if row.left.is_some() => "gone",
            Difference::Alone => "added",
        };
        json!({ "before": side(&row.left), "after": side(&row.right), "difference": difference })
    };
    listing.rows.iter().map(row).collect()
}
