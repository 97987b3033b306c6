//! Words for several instructions that are drawn as one node.

use crate::explain::count;
use crate::explain::rows::UNITS;
use crate::ir::{InstrId, Program, Unit};
use crate::sorting::Arrange;
use crate::text::print;
use crate::view::Node;

/// How many instructions a fold's tooltip lists.
const MOST_LISTED: usize = 8;

/// "22 VALU", with the rest in its note: "+ 2 VMEM, 3 SALU". `members` is not empty.
pub fn node(program: &Program, members: &[InstrId]) -> Node {
    let tally = |(unit, name)| (members.iter().filter(|&&id| program[id].unit() == unit).count(), unit, name);
    let mut kinds: Vec<_> = UNITS.into_iter().map(tally).filter(|kind| kind.0 > 0).collect();
    let most = (0..kinds.len()).max_by_key(|&at| kinds[at].0).unwrap_or(0);
    let (number, unit, name) = kinds.remove(most);
    if kinds.len() > 2 {
        let rest = kinds.drain(1..).map(|kind| kind.0).sum();
        kinds.push((rest, Unit::Other, "more"));
    }
    kinds.arrange_by_key(|kind| kind.1 == Unit::Other);
    let others: Vec<_> = kinds.iter().map(|(number, _, name)| format!("{number} {name}")).collect();
    let note = if others.is_empty() { String::new() } else { format!("+ {}", others.join(", ")) };
    // The spaces leave room for the arrow that the page draws.
    Node { instr: None, label: format!("{number} {name}\u{a0}\u{a0}"), note, unit, role: None, group: None }
}

pub fn text(program: &Program, members: &[InstrId]) -> String {
    let mut text = format!("{}, folded. Click to unfold.", count(members.len(), "instruction"));
    for &id in members.iter().take(MOST_LISTED) {
        text += "\n";
        text += &print::compact(program, &program[id]);
    }
    if members.len() > MOST_LISTED { text + "\n…" } else { text }
}
