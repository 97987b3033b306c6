//! Words for where an instruction's cycles go.

use super::{Scene, code, count, prose};
use crate::compilers::aco::cycles::{Cause, Lanes, Limit, Played, Segment};
use crate::compilers::aco::timing::Resource;
use crate::ir::{BlockId, InstrId};
use crate::rules::CycleRule;
use crate::view::{Bar, Prose, TimelineRow};

/// `elsewhere` gives the block of an instruction that is not in the scene's.
pub fn timeline_row(
    scene: &Scene,
    row: u32,
    played: &Played,
    elsewhere: impl Fn(InstrId) -> Option<BlockId>,
) -> TimelineRow {
    let name = |id| match elsewhere(id) {
        Some(block) => prose![scene.name(id), " in ", code(scene.program[block].name())],
        None => prose![scene.name(id)],
    };
    let cycle = |time: i64| u32::try_from(time).unwrap_or(u32::MAX);
    let end = played.begin + i64::from(played.clk());
    TimelineRow {
        row,
        instr: played.instr,
        name: name(played.instr),
        begin: cycle(played.begin),
        bars: played.segments.iter().map(|&segment| bar(scene, played.instr, segment, name)).collect(),
        pending_until: played.done.filter(|&done| done > end).map(cycle),
        matrix_until: played.matrix_busy.map(cycle),
    }
}

fn bar(scene: &Scene, id: InstrId, segment: Segment, name: impl Fn(InstrId) -> Prose) -> Bar {
    let Segment { cycles, cause, is_discounted } = segment;
    let time = count(cycles, "cycle");
    let (label, mut sentence, mut rule) = match cause {
        Cause::Counter { counter, limit, request, memory_time } => {
            let counter = counter.name(scene.target.generation());
            let (until, rule) = match limit {
                Limit::Explicit(left) => (prose![" for ", code(format!("{counter}({left})"))], CycleRule::StallCounter),
                Limit::Full => (prose![" because ", code(counter), " is full"], CycleRule::CounterFull),
                Limit::Drain => (prose![" for ", code(counter), " to reach 0"], CycleRule::Drain),
            };
            let takes = format!(" is assumed to take {}.", count(memory_time, "cycle"));
            (counter.into(), prose![format!("Stalls {time}"), until, ": ", name(request), takes], rule)
        }
        Cause::Register { reg, writer, latency } => {
            let rule = if scene.program[id].ends_program() { CycleRule::Drain } else { CycleRule::StallRegister };
            let takes = format!(", which takes {}.", count(latency, "cycle"));
            let until = prose![format!("Stalls {time} until "), code(reg), " arrives from ", name(writer), takes];
            (reg.to_string(), until, rule)
        }
        Cause::Cadence => {
            let sentence = format!(
                "Stalls {time}, since on GFX8 and GFX9 a wave may start an instruction only every \
                fourth cycle."
            );
            ("its turn".into(), prose![sentence], CycleRule::GcnCadence)
        }
        Cause::Padding => {
            let sentence = format!("Idles for {time} more: each wait state after the first takes 4 cycles.");
            ("wait states".into(), prose![sentence], CycleRule::CostMfma)
        }
        Cause::Unit { unit, holder } => {
            let holder = if holder == id { prose!["its own first 32 lanes"] } else { name(holder) };
            let sentence = prose![format!("Stalls {time} while the {} unit is busy with ", unit.name()), holder, "."];
            let rule = if unit == Resource::Matrix { CycleRule::CostMfma } else { CycleRule::StallUnit };
            (format!("{} unit", unit.name()), sentence, rule)
        }
        Cause::Barrier { waves: 1, .. } | Cause::BarrierWait { waves: 1, .. } => {
            let sentence = format!(
                "Stalls {time}. It is its workgroup's only wave on this SIMD, but the work before the barrier keeps \
                    a unit busy for longer than it took to start that work."
            );
            ("barrier".into(), prose![sentence], CycleRule::Barrier)
        }
        Cause::Barrier { waves, since } => {
            let sentence = format!(
                "Stalls {time} until all {waves} waves of its workgroup on this SIMD have arrived. Each has {} of work \
                 before the barrier, and they cannot fully overlap.",
                count(since, "cycle")
            );
            ("other waves".into(), prose![sentence], CycleRule::Barrier)
        }
        Cause::BarrierWait { waves, needed } => {
            let sentence = format!(
                "Stalls {time} until all {waves} waves of its workgroup on this SIMD have arrived. When this wave \
                    announced its arrival, the last one was {} behind.",
                count(needed, "cycle")
            );
            ("other waves".into(), prose![sentence], CycleRule::Barrier)
        }
        Cause::Issue(lanes) => {
            let (what, rule) = match lanes {
                Lanes::All => ("", CycleRule::Issue),
                Lanes::DualIssued => (" all 64 lanes, on two ALUs,", CycleRule::DualIssue),
                Lanes::LowHalf => (" lanes 0 to 31", CycleRule::SecondPass),
                Lanes::HighHalf => (" lanes 32 to 63", CycleRule::SecondPass),
            };
            (String::new(), prose![format!("Issues{what} in {time}.")], rule)
        }
    };
    if is_discounted {
        sentence.push(
            " The wave does not always come by the path that causes this stall, so only part of the \
            remaining time is counted.",
        );
        rule = CycleRule::Join;
    }
    let is_stall = !matches!(cause, Cause::Issue(_));
    Bar { cycles, is_stall, label, sentence, rule: rule.rule().id.into() }
}
