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
