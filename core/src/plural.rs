//! Numbers with their nouns, for every layer that words something.

use std::fmt::Display;

/// "1 cycle", "3 cycles", "2 accesses".
pub fn count(number: impl Display, noun: &str) -> String {
    let ending = if noun.ends_with('s') { "es" } else { "s" };
    match number.to_string() {
        one if one == "1" => format!("1 {noun}"),
        other => format!("{other} {noun}{ending}"),
    }
}

/// "41,200".
pub fn thousands(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", thousands(number / 1000), number % 1000),
    }
}

/// Of a share from 0 to 1. Only nothing is "0%".
pub fn percent(share: f64) -> String {
    match (share * 100.0).round() as u32 {
        0 if share > 0.0 => "<1%".into(),
        whole => format!("{whole}%"),
    }
}
