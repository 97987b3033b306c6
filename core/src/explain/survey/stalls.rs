//! Words for a stall, and for the decision behind it.

use crate::compilers::aco::cycles::{Cause, Limit};
use crate::compilers::aco::stalls::{Kind, Stall};
use crate::compilers::parts::pre_ra::Constant;
use crate::explain::{Scene, code, count, prose};
use crate::ir::InstrId;
use crate::plural::{percent, thousands};
use crate::text::print;
use crate::view::{Experiment, Prose, Span, Standout, Time};

/// What a step has to do with a stall.
#[derive(Clone, Copy, Debug)]
pub enum Blame {
    /// The scans for a load `moved` so many instructions, and had to leave the `dependent` ones. The wait is for the
    /// `needed` load, if that is not the one that finishes last.
    Scan {
        needed: Option<InstrId>,
        moved: u32,
        dependent: u32,
        met_exports: bool,
        obstacle: Obstacle,
    },
    Wait,
    Pick,
    Mitigation,
}

/// What kept a scan from finding more work. Of several in one scan, the first in this order tells the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Obstacle {
    Registers,
    Barrier,
    /// Its window or its budget.
    Limit,
    /// Some other rule ended it early.
    Stop,
    /// An instruction must keep its order with another, as two accesses to one address must.
    Order,
    /// Some other rule left an instruction where it was.
    Refusal,
    /// Nothing but data did. The step is that of the first user or, without one, of the block's end.
    FirstUser,
    BlockEnds,
}

#[derive(Clone, Copy, Debug)]
pub enum Remedy {
    Waves(u32),
    VgprLimit(u32),
    Constant(Constant, u32),
    SkipBarriers,
    NoInterlockRules,
}

fn cycles(number: impl Into<u64>) -> String {
    count(thousands(number.into()), "cycle")
}

pub fn stall(scene: &Scene, stall: &Stall, is_in_loop: bool) -> Prose {
    let (longest, all) = (cycles(stall.segment.cycles), cycles(stall.cycles));
    let block = &scene.program[stall.block];
    let name = if block.is_unlabelled() { prose!["the ", block.name()] } else { code(block.name()).into() };
    let place = match () {
        () if is_in_loop => prose!["Inside a loop, in ", name, ", the wave"],
        () if scene.program.blocks.len() > 1 => prose!["In ", name, ", the wave"],
        () => prose!["The wave"],
    };
    let instr = scene.name(stall.instr);
    match (stall.kind, stall.segment.cause) {
        (Kind::Memory(access), cause) => {
            let is_full = matches!(cause, Cause::Counter { limit: Limit::Full, .. });
            let why = if is_full { ", because too many accesses are under way to start another" } else { "" };
            let once = if stall.is_on_entry {
                " That starts before the loop, so only the first trip is counted here."
            } else {
                ""
            };
            prose![place, format!(" waits {longest} for "), scene.name(access), why, ".", once]
        }
        (Kind::Drain(access), _) => {
            let why = ". Nothing follows that could run meanwhile, so only starting it earlier would shorten this.";
            prose![format!("At its end, the wave waits {longest} for "), scene.name(access), " to finish", why]
        }
        (Kind::Arithmetic, Cause::Register { writer, .. }) if stall.count == 1 => {
            prose![place, format!(" waits {longest} at "), instr, " for the result of ", scene.name(writer), "."]
        }
        (Kind::Arithmetic, cause) => {
            let from = if let Cause::Register { writer, .. } = cause {
                prose![", for ", scene.name(writer)]
            } else {
                Prose::default()
            };
            let total = format!(
                " waits {} times for results of arithmetic, {all} in all. The longest wait is at ",
                stall.count
            );
            prose![place, total, instr, from, "."]
        }
        (Kind::Unit(unit), _) => {
            let total = format!(" waits {all} because the {} unit is still busy", unit.name());
            prose![place, total, if stall.count > 1 { ", longest at " } else { ", at " }, instr, "."]
        }
        (Kind::Barrier, _) => {
            prose![place, format!(" waits {longest} at "), instr, " for the work of its workgroup to get there."]
        }
        (Kind::Mitigation(_), _) if stall.count == 1 => prose![instr, format!(" does no work, and takes {all}.")],
        (Kind::Mitigation(_), _) => {
            let opcode = code(print::mnemonic(scene.program, &scene.program[stall.instr]));
            let total = format!(" do no work, and take {all} between them. The costliest is ");
            prose![format!("{} ", thousands(stall.count.into())), opcode, total, instr, "."]
        }
    }
}

/// For a wait that no scheduler's decision explains.
pub fn distance(between: usize) -> String {
    match between {
        0 => " The wait follows it at once.".into(),
        1 => " One instruction stands between that and the wait.".into(),
        _ => format!(" {between} instructions stand between that and the wait."),
    }
}

/// `headline` is that of the step.
pub fn blame(scene: &Scene, stall: &Stall, blame: Blame, mut headline: Prose) -> Prose {
    let Blame::Scan { needed, moved, dependent, met_exports, obstacle } = blame else {
        // A wait's own step has the wait for its subject.
        if let Some(Span::Text(start)) = headline.0.first_mut()
            && let Some(rest) = start.strip_prefix("Waits ")
        {
            *start = format!("It waits {rest}");
        }
        let is_untimed = matches!(blame, Blame::Mitigation) && stall.segment.cause != Cause::Padding;
        let lead = if matches!(blame, Blame::Pick) { " The ILP scheduler put it there: " } else { " " };
        return prose![
            lead,
            headline,
            if is_untimed { " The estimate leaves out how long it really holds the wave up." } else { "" }
        ];
    };
    let needed = needed.map(|load| prose![" It needs only ", scene.name(load), " here, but must wait for both."]);
    let found = match moved {
        0 => " The scheduler found nothing to run meanwhile".into(),
        _ => format!(" The scheduler found {} to run meanwhile", count(moved, "instruction")),
    };
    let tied = match dependent {
        0 => String::new(),
        1 => " Data held one other in place.".into(),
        _ => format!(" Data held {dependent} others in place."),
    };
    let why = match obstacle {
        Obstacle::Registers => prose![", and then ran out of registers: ", headline],
        Obstacle::Barrier => prose![", and a barrier was in the way: ", headline],
        Obstacle::Limit => prose![", and then reached a limit of its own. ", headline],
        Obstacle::Stop => prose![", and then stopped. ", headline],
        Obstacle::Order | Obstacle::Refusal => prose![".", tied, " A rule held this one back: ", headline],
        Obstacle::FirstUser | Obstacle::BlockEnds => {
            let rest = match (dependent, met_exports) {
                (0, false) => "The block has nothing else that could move",
                (0, true) => "Exports never move",
                (_, false) => "Whatever else it tried leads up to this load or needs a load's result",
                (_, true) => "Whatever else it tried leads up to this load, needs a load's result or is an export",
            };
            prose![format!(". {rest}, and it moves no code between blocks.")]
        }
    };
    prose![needed.unwrap_or_default(), found, why]
}

pub fn alike(kind: Kind, further: usize) -> String {
    let noun = if matches!(kind, Kind::Memory(_)) { "wait" } else { "block" };
    match further {
        0 => String::new(),
        _ => format!(" The share includes {} like this one.", count(further, &format!("more {noun}"))),
    }
}

pub fn remainder(time: Time, findings: &[Standout]) -> Prose {
    if time.stall_cycles() == 0 {
        return "The wave never stalls: all of its time goes into issuing instructions.".into();
    }
    let stalled = time.stall / time.total;
    let told: f64 = findings.iter().map(|finding| finding.share).sum();
    let rest = if stalled - told >= 0.005 {
        format!(", of which the findings cover {}", percent(told))
    } else {
        String::new()
    };
    let shares = format!(
        "The wave issues in {} of its cycles and stalls in {}{rest}.",
        percent(1.0 - stalled),
        percent(stalled)
    );
    (shares + " These are estimates for one wave alone. On a GPU, other waves can run during a stall.").into()
}

pub fn experiment(remedy: Remedy) -> Experiment {
    let (label, key, value) = match remedy {
        Remedy::Waves(waves) => (format!("with {}", count(waves, "wave")), "target-waves", waves.to_string()),
        Remedy::VgprLimit(limit) => (format!("a limit of {limit} VGPRs"), "vgpr-limit", limit.to_string()),
        Remedy::SkipBarriers => ("skipping barriers".into(), "barriers", "skip".into()),
        Remedy::NoInterlockRules => ("without the interlock rules".into(), "pops-rules", "off".into()),
        Remedy::Constant(constant, value) => {
            let what = match constant {
                Constant::SmemWindow | Constant::VmemWindow | Constant::LdsWindow => "a window",
                Constant::VmemClauseWindow => "a clause window",
                Constant::SmemVmemDelay => "a limit",
                _ => "a budget",
            };
            (format!("{what} of {value}"), constant.key(), value.to_string())
        }
    };
    Experiment { label: format!("Try {label}"), key: key.into(), value }
}
