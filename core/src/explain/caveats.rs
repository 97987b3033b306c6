//! Words for what the user should know about a run: how its input came about, and what it kept or left alone.

use super::words::{code, list, prose, rule_link};
use super::{facts, vopd};
use crate::compilers::Model;
use crate::ir::{Block, Dialect, Phase, Program};
use crate::limits;
use crate::pass::Pass;
use crate::plural::count;
use crate::rules::IlpRule;
use crate::target::{Features, Generation, Target};
use crate::trace::LeftAlone;
use crate::view::{Position, Prose};

pub const PLAIN_LOG: &str = "This log lacks the pre-RA scheduler's input. To see that scheduler's decisions too, run with \
    `MESA_SHADER_CACHE_DISABLE=true RADV_DEBUG=shaders,shaderstats ACO_DEBUG=liveinfo,perfinfo`.";

/// For `vopd` or `ilp` on a listing whose earlier order cannot be recovered.
pub fn scheduled_already(pass: Pass) -> Prose {
    let what = if pass == Pass::Vopd { "pairing" } else { "scheduling" };
    format!(
        "A fresh {what}: a final listing has normally been through this pass already, so these are not decisions that the \
         compiler made. Those can be recovered from a whole log of RADV, whose “After RA” dump fits its listing. If the \
         listing was made with `ACO_DEBUG=nosched-ilp`, say so in the setting “Final listing” (`listing=unscheduled`)."
    )
    .into()
}

/// How `vopd` or `ilp` came by its `input` in a log with both dumps. `has_had` says whether the compiler ran the pass.
pub fn start(pass: Pass, has_had: bool, input: &Program) -> Prose {
    const MOST_NAMED: usize = 4;
    if !has_had {
        let flag = if pass == Pass::Vopd { "nosched-vopd" } else { "nosched-ilp" };
        return format!(
            "The listing seems to have been made without this pass: by a Mesa that did not have it yet, or with \
             `ACO_DEBUG={flag}`. These are the decisions that it would have made."
        )
        .into();
    }
    let found = match input.is_wholly_unrecovered() {
        true => "The compiler's decisions can be shown only from a starting order that gives this listing. ",
        false => "These decisions start from an order that gives this listing, recovered from the “After RA” dump. ",
    };
    let mut names: Vec<String> = input.unrecovered_blocks().take(MOST_NAMED).map(Block::name).collect();
    let missed = input.unrecovered_blocks().count();
    names.extend((missed > MOST_NAMED).then(|| format!("{} more", missed - MOST_NAMED)));
    match missed {
        0 => prose![found, rule_link(IlpRule::Recover.rule())],
        _ => {
            let fate =
                if missed == 1 { ", which stays as it is listed. " } else { ", which stay as they are listed. " };
            prose![found, "None was found for ", list(names), fate, rule_link(IlpRule::Unrecovered.rule())]
        }
    }
}

pub fn lost_jump(line: u32) -> Prose {
    format!(
        "The jump on line {line} was not followed. If its distance is given as a number, correct that for the code that was \
         added or moved."
    )
    .into()
}

pub fn left_alone(reason: LeftAlone) -> Prose {
    match reason {
        LeftAlone::LargeRegion => format!(
            "A region has more than the limit of {} instructions, and is left unscheduled. llc would schedule it.",
            limits::REGION_INSTRUCTIONS
        )
        .into(),
        LeftAlone::CyclicRegion => {
            "A region is left unscheduled, since its blocks depend on one another in a circle.".into()
        }
        LeftAlone::UnknownHazards => {
            "The code is left unscheduled. This scheduler is ACO's, which knows neither CDNA's matrix unit nor its hazards."
                .into()
        }
        LeftAlone::InlineAssembly => {
            "The code is left unscheduled. It has inline assembly, whose hazards no compiler sees, and a new order could \
             complete one."
                .into()
        }
        LeftAlone::NoPairs => format!("The code is left as it is. {}", vopd::NO_PAIRS).into(),
        LeftAlone::UnknownChip => "The code is left as it is. The passes do not know the counters, register banks and \
            hazards of GFX12.5, so a change could make it unsafe. `check` knows them."
            .into(),
        LeftAlone::SchedulingMode => {
            "The code is left as it is. It sets a scheduling mode whose waits the passes do not \
            know, so a change could make it unsafe. `check` knows them."
                .into()
        }
        LeftAlone::NotInRelease => {
            "The chosen compiler has no such pass. It does this work before scheduling, so nothing is changed.".into()
        }
        LeftAlone::OwnFloatMode => {
            "The code sets the float mode itself, so it is left as it is, and its rounding suffixes have no effect yet."
                .into()
        }
    }
}

pub fn kept_setters(setters: usize, has_dump: bool) -> Option<Prose> {
    let why = match has_dump {
        true => {
            "The float mode pass would not put the same ones there, so the shader may ask for its own way of \
            handling floats."
        }
        false => "Only the “After RA” dump shows which instructions ask for a rounding.",
    };
    let note = format!(
        "The scheduler works around {} that the compiler's did not see, so the order may differ. {why} ",
        count(setters, "setter") + " of the float mode"
    );
    (setters > 0).then(|| prose![note, rule_link(IlpRule::Strip.rule())])
}

/// `accesses` stand between writes of `exec` that could not be undone.
pub fn kept_switches(accesses: usize, has_dump: bool) -> Option<Prose> {
    let why = match has_dump {
        true => "They are not the switches that the “After RA” dump calls for.",
        false => "Only the “After RA” dump shows whether they switch helper lanes off.",
    };
    let note = format!(
        "The writes of `exec` around {} stay where they are. {why} The compiler adds such switches after scheduling, so \
         its order may differ. ",
        count(accesses, "instruction")
    );
    (accesses > 0).then(|| prose![note, rule_link(IlpRule::UndoWqm.rule())])
}

/// `lines` are those of the mitigations.
pub fn kept(lines: &[u32], target: &Target, model: &Model) -> Option<Prose> {
    let first = lines.first()?;
    let (what, they) = match lines.len() {
        1 => (format!("The mitigation on line {first} is"), "It"),
        all => (format!("{}, the first on line {first}, are", count(all, "mitigation")), "Each"),
    };
    let why = if target.gpu.has(Features::MFMA) && !model.hazards.follows_llvm {
        "may be for one of CDNA's hazards, which ACO does not know"
    } else {
        "is one that the hazard pass did not put back as strong, and may be for a hazard that the pass overlooks"
    };
    Some(format!("{what} kept as written. {they} {why}.").into())
}

pub fn fences(program: &Program) -> Option<Prose> {
    let (line, comment) = program.fences.first()?;
    let others = if program.fences.len() > 1 { ", or the others of its kind" } else { "" };
    Some(prose![
        "Nothing is moved across ",
        code(comment),
        format!(" on line {line}{others}, even what LLVM would let pass.")
    ])
}

pub fn acos_waits(model: &Model, target: &Target) -> Option<Prose> {
    let kept =
        if target.gpu.has(Features::MFMA) { " The text's waits all stay, since each is a wait state too." } else { "" };
    model.hazards.follows_llvm.then(|| format!("{}{kept}", acos_pass(Pass::Waits, model)).into())
}

pub fn acos_delays(model: &Model, target: &Target) -> Option<Prose> {
    (model.hazards.follows_llvm && target.generation() >= Generation::Gfx10)
        .then(|| acos_pass(Pass::Delays, model).into())
}

fn acos_pass(pass: Pass, model: &Model) -> String {
    let (title, release) = (pass.title(), model.aco().name);
    format!("The pass “{title}” is ACO's, from {release}. LLVM's own is not modelled, and may choose differently.")
}

pub fn acos_hazards(model: &Model, target: &Target, misses_llvm: bool) -> Option<Prose> {
    match () {
        () if misses_llvm => Some(facts::llvm_unmodelled(target.gpu).into()),
        () if model.hazards.follows_llvm || !target.gpu.has(Features::MFMA) => None,
        () => {
            Some("ACO knows only GFX9's hazards, and none of those that CDNA adds. LLVM does (`compiler=llvm`).".into())
        }
    }
}

/// For a dump of this phase that is taken as the pre-RA scheduler's input.
pub fn ssa_input(phase: Phase) -> Option<Prose> {
    let note = match phase {
        Phase::Selected => Some(
            "This dump is from before ACO's optimiser, so the compiler's scheduler saw different code. \
             `ACO_DEBUG=liveinfo` prints its real input, under “After Spilling”.",
        ),
        Phase::Allocated => Some(
            "A fresh scheduling: an “After RA” dump has been through the pre-RA scheduler already, so these are not \
             decisions that the compiler made. Its registers are ignored. `ACO_DEBUG=liveinfo` prints the real input.",
        ),
        Phase::Ssa | Phase::Hardware => None,
    };
    note.map(Prose::from)
}

/// Barriers only order memory, so code that writes none needs no warning.
pub fn barriers_from_listing(program: &Program, inferred: usize) -> Option<Prose> {
    let instrs = || program.instrs().map(|(_, instr)| instr);
    if instrs().any(|instr| instr.is_memory_barrier() && !instr.recovered) {
        return None;
    }
    let waits = instrs().filter(|instr| instr.recovered && !instr.is_kept_mitigation()).count() - inferred;
    let stores = instrs().any(|instr| (instr.is_vector_memory() || instr.is_ds()) && instr.definitions.is_empty());
    let found = match (inferred, waits) {
        (0, 0) if !stores => return None,
        (0, 0) => "None was found here".into(),
        (barriers, waits) => format!(
            "Here {} and {} take their place",
            count(barriers, "inferred barrier"),
            count(waits, "unexplained wait")
        ),
    };
    let note = format!(
        "A listing does not show memory barriers. {found}, but one that left no trace would change the order and the \
         waits. Paste the whole log, with its “After RA” dump, to be sure. "
    );
    Some(prose![note, rule_link(IlpRule::ListingAlone.rule())])
}

/// `is_llcs_order` is known only when a switch of the pass is set.
pub fn si_blocks(dialect: Dialect, is_llcs_order: Option<bool>) -> Vec<Prose> {
    let borrowed = "This is what the SI scheduler would do. It is part of LLVM; ACO never runs it.";
    let comparison = is_llcs_order.map(|is_same| match is_same {
        true => "llc would give the same order, although a switch of this pass is not at its default.",
        false => "This is not the order that llc would pick, because a switch of this pass is not at its default.",
    });
    (dialect != Dialect::Mir).then_some(borrowed).into_iter().chain(comparison).map(Prose::from).collect()
}

/// The comment that opens a listing which was copied before its last mitigation was in place.
pub fn unfinished(at: Position) -> String {
    let (step, pass) = (at.step + 1, at.pass.title());
    format!("; Unfinished: this is step {step} of “{pass}”. Waits or mitigations may be missing, so do not run it.\n")
}
