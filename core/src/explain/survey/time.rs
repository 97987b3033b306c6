//! Words for blocks, loops and branches, and for how fast a block could be at best.

use crate::compilers::aco::cycles::PlayedBlock;
use crate::compilers::aco::cycles::bound::Bound;
use crate::compilers::aco::cycles::nesting::RegionKind;
use crate::plural::{count, percent, thousands};

fn cycles(number: i64) -> String {
    count(thousands(number.unsigned_abs()), "cycle")
}

pub fn block(instrs: usize, played: &PlayedBlock) -> String {
    format!("{} instr. · {}", thousands(instrs as u64), cycles(played.cycles))
}

pub fn extent(blocks: usize, instrs: usize) -> String {
    format!("{} · {} instr.", count(thousands(blocks as u64), "block"), thousands(instrs as u64))
}

pub fn bound_in_short(bound: &Bound) -> String {
    let [alone, path, least] =
        [bound.alone.cycles, bound.path_cycles, bound.lower_bound].map(|it| thousands(it.unsigned_abs()));
    format!("alone {alone} · critical path {path} · lower bound {least}")
}

pub fn bound_in_full(bound: &Bound) -> String {
    let (alone, least) = (cycles(bound.alone.cycles), thousands(bound.lower_bound.unsigned_abs()));
    format!(" Run by itself, the block takes {alone}, and no order with these registers takes fewer than {least}.")
}

pub fn trip(time: f64) -> String {
    format!("{} a trip", cycles(time.round() as i64))
}

/// `blocks` names what it holds, if that is out of view.
pub fn region(kind: RegionKind, blocks: Option<String>) -> String {
    let name = match kind {
        RegionKind::Loop => "loop",
        RegionKind::Arm { is_else: false, .. } => "if",
        RegionKind::Arm { .. } => "else",
        RegionKind::Skippable => "branch",
    };
    blocks.map_or(name.into(), |blocks| format!("{name}, {blocks}"))
}

pub fn odds(kind: RegionKind) -> &'static str {
    match kind {
        RegionKind::Arm { is_divergent: true, .. } => "lanes may differ · counted at 75%",
        RegionKind::Arm { .. } => "all lanes alike · counted at 50%",
        RegionKind::Skippable => "may be skipped · counted in full",
        RegionKind::Loop => "",
    }
}

pub fn whereabouts(loops: usize, share: f64) -> String {
    let place = match loops {
        0 => String::new(),
        1 => "in a loop, ".into(),
        _ => format!("in {loops} loops, "),
    };
    format!("{place}{} of the cycles", percent(share))
}
