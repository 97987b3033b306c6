//! Words for a stall, and for the decision behind it.

use crate::compilers::aco::cycles::{Cause, Limit};
use crate::compilers::aco::stalls::{Kind, Stall};
use crate::compilers::parts::pre_ra::Constant;
use crate::explain::{Scene, code, count, prose};
use crate::ir::{BlockId, InstrId};
use crate::plural::{percent, thousands};
use crate::text::print;
use crate::view::{Experiment, Prose, Span, Standout, Time};

/// What a step has to do with a stall.
#[derive(Clone, Copy, Debug)]
pub enum Blame {
    /// The wait is for `load`, which in the scheduler's code is `anchor`. Another load may finish later still.
    Scan {
        anchor: InstrId,
        load: InstrId,
        scans: Scans,
    },
    Wait,
    Pick,
    Mitigation,
}

/// What the scans for one load came to, in instructions.
#[derive(Clone, Copy, Debug)]
pub struct Scans {
    pub moved: u32,
    pub left: u32,
    /// Of those that were left, the ones that data alone holds, and the ones that the obstacle holds.
    pub by_data: u32,
    pub by_obstacle: u32,
    pub obstacle: Obstacle,
}

/// What kept a scan from finding more work. Of several in one scan, the first in this order tells the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Obstacle {
    Registers,
    Barrier,
    /// Its window or its budget.
    Limit,
    /// Some other rule ended it early.
    Stop,
    /// Some other rule left an instruction where it was.
    Refusal,
    /// Data did, all or mostly. The step is that of the first user or, without one, of the block's end.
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
            prose![place, format!(" waits {longest} at "), instr, " for the other waves of its workgroup to get there."]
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
    let Blame::Scan { anchor, load, scans } = blame else {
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
    // The scheduler's dump has the load on another line, and it should not seem to be a second one.
    for span in headline.0.iter_mut().filter(|span| matches!(span, Span::Instr { id, .. } if *id == anchor)) {
        *span = scene.name(load);
    }
    let Scans { moved, left, by_data, by_obstacle, obstacle } = scans;
    let needed = (stall.kind != Kind::Memory(load))
        .then(|| prose![" It needs only ", scene.name(load), " here, but must wait for both."]);
    let moved = if moved == 0 { "nothing".into() } else { count(moved, "instruction") };
    let holds = match by_obstacle {
        0 | 1 => String::new(),
        _ => format!(" That held back {by_obstacle} of the {left} instructions that it could not move."),
    };
    let why = match obstacle {
        Obstacle::Registers => prose![", and ran out of registers: ", headline, holds],
        Obstacle::Barrier => prose![", and a barrier was in the way: ", headline, holds],
        Obstacle::Limit => prose![", and then reached a limit of its own. ", headline],
        Obstacle::Stop => prose![", and then stopped. ", headline],
        Obstacle::Refusal => prose![", and a rule was in the way: ", headline, holds],
        Obstacle::FirstUser | Obstacle::BlockEnds => {
            const TIED: &str =
                "tied in place by data: they lead up to this load, or need a load's result, or are exports";
            prose![match left {
                0 => ". The block has nothing else to offer, and no code is moved between blocks.".into(),
                1 if by_data == 1 => ". The one other that it tried is tied in place by its data.".into(),
                _ if by_data == left => format!(". The {left} instructions that it could not move are {TIED}."),
                _ => format!(". Of the {left} instructions that it could not move, {by_data} are {TIED}."),
            }]
        }
    };
    prose![needed.unwrap_or_default(), format!(" The scheduler moved {moved} to run meanwhile"), why]
}

/// `members` has the block of each stall of a finding.
pub fn alike(kind: Kind, members: &[BlockId]) -> String {
    let elsewhere = members.iter().filter(|&&block| block != members[0]).count();
    let (noun, place) = match kind {
        Kind::Memory(_) if elsewhere + 1 == members.len() => ("more wait", ", outside this block".into()),
        Kind::Memory(_) if elsewhere > 0 => ("more wait", format!(", {elsewhere} of them outside this block")),
        Kind::Memory(_) => ("more wait", String::new()),
        _ => ("more block", String::new()),
    };
    match members.len() - 1 {
        0 => String::new(),
        further => format!(" The percentage includes {} like this one{place}.", count(further, noun)),
    }
}

pub fn remainder(time: Time, findings: &[Standout]) -> Prose {
    if time.stall_cycles() == 0 {
        return "The wave never stalls: all of its time goes into starting instructions.".into();
    }
    let stalled = time.stall / time.total;
    let untold = stalled - findings.iter().map(|finding| finding.share).sum::<f64>();
    let shares = format!(
        "The wave starts instructions in {} of its cycles, and stalls in {}.",
        percent(1.0 - stalled),
        percent(stalled)
    );
    let rest = if untold < 0.01 {
        String::new()
    } else {
        format!(" Stalls that are not listed take {} of the cycles.", percent(untold))
    };
    (shares + &rest + " These are estimates for one wave alone. On a GPU, other waves can run during a stall.").into()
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
