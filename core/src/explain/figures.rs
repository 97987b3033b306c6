//! Words for the figures of a program: where they come from, and how far they can be trusted.

use super::scene::Scene;
use super::words::{code, prose, rule_link};
use crate::analysis::liveness::Demand;
use crate::compilers::Model;
use crate::compilers::aco::cycles::{GroupWaves, NestingSource};
use crate::ir::{Dialect, InstrId, Phase, Program};
use crate::pass::Pass;
use crate::plural::count;
use crate::rules::CycleRule;
use crate::target::{Features, Generation, Gpu};
use crate::view::Prose;

pub const ESTIMATED_WAVES: &str =
    "The number of waves is estimated from the registers in use, and throughput rests on it.";

const CDNA_TIMES: &str = "Times are ACO's for GFX9, with CDNA's matrix unit added. 64-bit floats come out too slow.";

/// For a chip that ACO's cycle model was not made for.
pub fn chip_caveat(gpu: &Gpu) -> Option<&'static str> {
    match gpu.generation {
        Generation::Gfx12_5 => Some(GFX12_5_TIMES),
        _ => gpu.has(Features::MFMA).then_some(CDNA_TIMES),
    }
}

pub fn title_of_dump(program: &Program) -> &'static str {
    match program.phase {
        _ if program.dialect == Dialect::Mir => "Given MIR",
        Phase::Selected => "Unoptimised SSA",
        Phase::Ssa => "Given SSA",
        Phase::Allocated => "After RA",
        Phase::Hardware => "Given listing",
    }
}

const GFX12_5_TIMES: &str = "The times are a guess: they are ACO's for GFX12, and this chip's are not modelled.";

pub fn nesting(source: NestingSource, model: &Model) -> Option<Prose> {
    let doubt = match source {
        NestingSource::Guessed => "Which blocks lie in loops and `if` arms is a guess, and so are the totals. ",
        NestingSource::Branches => {
            let basis = "Loops are found from the branches, and weighted as ACO weights them. Code that a branch may skip counts in full. ";
            return Some(prose![basis, rule_link(CycleRule::Weight.rule())]);
        }
        NestingSource::Known => return None,
    };
    let at_joins = if model.cycles.discounts_rare_preds {
        "Stalls after a place where paths meet depend on that too. "
    } else {
        ""
    };
    Some(prose![doubt, at_joins, rule_link(CycleRule::NestingGuess.rule())])
}

pub fn own_trips(entry: &str, trips: u32, is_loop: bool) -> Prose {
    match is_loop {
        true => prose!["The loop at ", code(entry), format!(" is counted {}, as you set it.", count(trips, "time"))],
        false => prose!["No loop starts at ", code(entry), ", so its trip count has no effect."],
    }
}

pub fn group_waves(waves: GroupWaves) -> Option<String> {
    let basis = match waves {
        GroupWaves::FitsClk(_) => "which reproduces the text's cycles",
        GroupWaves::Guessed(_) => "which nothing in the text confirms",
        GroupWaves::Known(_) => return None,
    };
    let waves = count(waves.count(), "wave");
    Some(format!(
        "A barrier's cost needs the workgroup size. The guess is {waves} of a workgroup on each SIMD, {basis}."
    ))
}

/// For a table of figures that has a column for `pass`.
pub fn column_caveat(pass: Pass) -> Option<Prose> {
    let caveat = match pass {
        Pass::Allocate => "From the allocation on, the figures are of an illustration and not of ACO's code.",
        Pass::Vopd => "The column “Dual issue” has no waits yet, so its times are not a finished listing's.",
        Pass::Ilp => {
            "The ILP scheduler's result has no waits yet, so its times cannot be compared with a finished listing's."
        }
        Pass::WqmSwitch => "The column “Helper lanes” has no waits yet, so its times are not a finished listing's.",
        Pass::FloatMode => "The column “Float mode” has no waits yet, so its times are not a finished listing's.",
        _ => return None,
    };
    Some(caveat.into())
}

pub fn timeline_caveat(pass: Pass, generation: Generation, model: &Model) -> &'static str {
    let readers_stall = generation >= Generation::Gfx10 && model.cycles.results_await_memory;
    match pass {
        Pass::Vopd | Pass::Ilp | Pass::WqmSwitch | Pass::FloatMode if !readers_stall => {
            "There are no waits yet, so loads seem to cost nothing."
        }
        Pass::Vopd | Pass::Ilp | Pass::WqmSwitch | Pass::FloatMode => {
            "There are no waits yet, so a load's delay shows on its first user."
        }
        Pass::Waits => "Only the waits inserted so far count.",
        _ => "",
    }
}

/// The registers that an instruction needs `now`, beside what it needed `before` scheduling.
pub fn demand(scene: &Scene, id: InstrId, before: Demand, now: Demand) -> Prose {
    let both = |demand: Demand| format!("{} and {}", count(demand.vgpr, "VGPR"), count(demand.sgpr, "SGPR"));
    let change = if now == before {
        format!("{}, as before scheduling.", both(now))
    } else {
        format!("{} at this step, and needed {} before scheduling.", both(now), both(before))
    };
    prose![scene.name(id), " needs ", change]
}
