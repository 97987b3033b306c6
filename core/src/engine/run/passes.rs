//! The table of passes: all that the engine knows about each one.

use super::checkers;
use super::narrative::{Narrative, traced};
use super::subject::Subject;
use super::undo;
use crate::compilers::aco::dependencies;
use crate::compilers::aco::pairing::Rules;
use crate::explain::{self, caveats};
use crate::ir::{BlockId, Phase, Program};
use crate::pass::Pass;
use crate::passes;
use crate::trace::Trace;
use crate::view::{Diagram, Prose, Verdict};

/// Judges a pass's output, given its input, and shares no logic with the pass.
type Checker = fn(&Subject, &Program, &Program) -> Verdict;

pub(crate) struct PassInfo {
    /// Whether it works on SSA. The others work on hardware code.
    pub takes_ssa: bool,
    pub role: Role,
    /// For a pass that is not ACO's, whose it is. Such a pass stands beside the pipeline, and only it reads MIR.
    pub borrowed_from: Option<&'static str>,
    pub offer: fn(&Subject) -> Offer,
    /// Changes the program in place. The flag says whether to record the decisions.
    pub run: fn(&mut Program, &Subject, bool) -> Box<dyn Narrative>,
    /// Takes out of a listing what the pass would put in again. Later passes must have been undone.
    pub undo: Option<fn(&Subject, &mut Program)>,
    pub judge: Judge,
    pub check: Option<Checker>,
    /// What the user should know about a run with this input and output. There is no output if code was left alone.
    pub notes: fn(&Subject, &Program, Option<&Program>) -> Vec<Prose>,
    /// What keeps the instructions of a block in order, by this pass's rules.
    pub dependencies: fn(&Subject, &Program, BlockId) -> Diagram,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// It changes the order, and at most joins instructions.
    Scheduler,
    /// It stands in for a pass of the compiler that is not modelled.
    Illustration,
    /// It turns what the schedulers left as a mark or a suffix into real instructions.
    Lowering,
    /// It adds what scheduled hardware code needs to become a final listing.
    Finishing,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Offer {
    Never,
    OnRequest,
    ByDefault,
}

/// The dump in which the compiler shows what the pass did.
#[derive(Clone, Copy)]
pub(crate) enum Judge {
    AfterAllocation,
    ScheduledMir,
    FinalListing,
}

impl Pass {
    pub(crate) fn info(self) -> &'static PassInfo {
        match self {
            Self::PreRa => &PRE_RA,
            Self::Allocate => &ALLOCATE,
            Self::Vopd => &VOPD,
            Self::Ilp => &ILP,
            Self::WqmSwitch => &WQM_SWITCH,
            Self::FloatMode => &FLOAT_MODE,
            Self::Waits => &WAITS,
            Self::Hazards => &HAZARDS,
            Self::Delays => &DELAYS,
            Self::SiBlocks => &SI_BLOCKS,
        }
    }

    pub(crate) fn takes_ssa(self) -> bool {
        self.info().takes_ssa
    }

    pub(crate) fn gives_ssa(self) -> bool {
        self.takes_ssa() && self.info().role == Role::Scheduler
    }

    /// Whether it is one of the two schedulers of hardware code.
    pub(crate) fn reorders(self) -> bool {
        self.info().role == Role::Scheduler && !self.takes_ssa()
    }
}

pub(crate) fn lowering_passes() -> impl Iterator<Item = Pass> {
    late_passes().filter(|pass| pass.info().role == Role::Lowering)
}

/// All of ACO's passes after the ILP scheduler, in order.
pub(crate) fn late_passes() -> impl Iterator<Item = Pass> {
    Pass::ALL.iter().copied().filter(|pass| matches!(pass.info().role, Role::Lowering | Role::Finishing))
}

/// The passes that turn lowered hardware code into a final listing, in the compiler's order.
pub(crate) fn finishing_passes() -> impl DoubleEndedIterator<Item = Pass> + Clone {
    Pass::ALL.iter().copied().filter(|pass| pass.info().role == Role::Finishing)
}

const PRE_RA: PassInfo = PassInfo {
    takes_ssa: true,
    role: Role::Scheduler,
    borrowed_from: None,
    offer: |subject| match subject.ssa() {
        None => Offer::Never,
        // Beside real code, decisions made on anything but the scheduler's real input would mislead.
        Some(ssa) if ssa.phase != Phase::Ssa && subject.listing().is_some() => Offer::OnRequest,
        Some(_) => Offer::ByDefault,
    },
    run: |program, subject, record| traced(passes::pre_ra::run, program, subject, record),
    undo: None,
    judge: Judge::AfterAllocation,
    check: Some(checkers::schedule),
    notes: |Subject { options, release, target, .. }, _, _| {
        explain::settings::constants::idle_switches(&|key| options.get(key).is_some(), release, target.generation())
    },
    dependencies: |subject, program, block| {
        explain::dependencies::diagram(program, &dependencies::of(program, block, &subject.target, &subject.model))
    },
};

const ALLOCATE: PassInfo = PassInfo {
    role: Role::Illustration,
    offer: |subject| if subject.listing().is_some() { Offer::Never } else { Offer::ByDefault },
    run: |program, subject, record| traced(passes::allocate::run, program, subject, record),
    judge: Judge::FinalListing,
    check: Some(checkers::allocation),
    notes: |subject, _, output| {
        output.iter().flat_map(|code| explain::allocate::notes(code, &subject.target)).collect()
    },
    ..PRE_RA
};

const VOPD: PassInfo = PassInfo {
    offer: |subject| match Rules::of(&subject.target, &subject.model) {
        Some(_) => offer_reordering(subject, Pass::Vopd),
        None => Offer::Never,
    },
    run: |program, subject, record| traced(passes::vopd::run, program, subject, record),
    check: Some(checkers::pairs),
    notes: |subject, input, output| notes_on_order(subject, Pass::Vopd, input, output),
    ..ILP
};

const ILP: PassInfo = PassInfo {
    takes_ssa: false,
    offer: |subject| match subject.listing() {
        Some(_) if !subject.listing_is_unscheduled() => offer_reordering(subject, Pass::Ilp),
        _ => Offer::ByDefault,
    },
    run: |program, subject, record| traced(passes::ilp::run, program, subject, record),
    notes: |subject, input, output| notes_on_order(subject, Pass::Ilp, input, output),
    judge: Judge::FinalListing,
    ..PRE_RA
};

/// Beside real code, only decisions that the compiler made are shown unasked.
fn offer_reordering(subject: &Subject, pass: Pass) -> Offer {
    let is_real = subject.rederives() && subject.listing_has_had(pass) == Some(true);
    if is_real { Offer::ByDefault } else { Offer::OnRequest }
}

fn notes_on_order(subject: &Subject, pass: Pass, input: &Program, output: Option<&Program>) -> Vec<Prose> {
    let start = output.and(subject.listing_has_had(pass)).map(|has_had| caveats::start(pass, has_had, input));
    start.into_iter().chain(output.and_then(caveats::fences)).collect()
}

const WQM_SWITCH: PassInfo = PassInfo {
    role: Role::Lowering,
    offer: |subject| offer_lowering(subject, Pass::WqmSwitch),
    run: |program, subject, record| traced(passes::wqm_switch::run, program, subject, record),
    check: Some(checkers::lanes),
    notes: |_, _, _| Vec::new(),
    ..ILP
};

const FLOAT_MODE: PassInfo = PassInfo {
    offer: |subject| offer_lowering(subject, Pass::FloatMode),
    run: |program, subject, record| traced(passes::float_mode::run, program, subject, record),
    check: Some(checkers::rounding),
    ..WQM_SWITCH
};

fn offer_lowering(subject: &Subject, pass: Pass) -> Offer {
    let is_due = subject.awaits(pass) || (subject.rederives() && subject.due_lowering().contains(&pass));
    if is_due { Offer::ByDefault } else { Offer::Never }
}

const WAITS: PassInfo = PassInfo {
    role: Role::Finishing,
    offer: |_| Offer::ByDefault,
    run: |program, subject, record| traced(passes::waits::run, program, subject, record),
    undo: Some(undo::waits),
    check: Some(checkers::waits),
    notes: |subject, _, output| Vec::from_iter(output.and(caveats::acos_waits(&subject.model, &subject.target))),
    ..ILP
};

const HAZARDS: PassInfo = PassInfo {
    run: |program, subject, record| match subject.model.hazards.follows_llvm {
        true => traced(passes::hazards::llvm::run, program, subject, record),
        false => traced(passes::hazards::run, program, subject, record),
    },
    notes: |subject, _, output| {
        Vec::from_iter(output.and(caveats::acos_hazards(&subject.model, &subject.target, subject.misses_llvm())))
    },
    undo: Some(undo::hazards),
    check: Some(checkers::hazards),
    ..WAITS
};

/// Delays and clauses are only hints, so no result of this pass can be unsafe.
const DELAYS: PassInfo = PassInfo {
    run: |program, subject, record| traced(passes::delays::run, program, subject, record),
    undo: Some(|_, program| passes::delays::strip(program)),
    check: None,
    notes: |subject, _, output| Vec::from_iter(output.and(caveats::acos_delays(&subject.model, &subject.target))),
    ..WAITS
};

const SI_BLOCKS: PassInfo = PassInfo {
    borrowed_from: Some("LLVM"),
    offer: |subject| match subject.ssa() {
        None => Offer::Never,
        Some(_) if subject.is_mir() => Offer::ByDefault,
        Some(_) => Offer::OnRequest,
    },
    run: |program, subject, record| traced(passes::si_blocks::run, program, subject, record),
    judge: Judge::ScheduledMir,
    notes: |subject, input, output| {
        let unswitched = subject.release;
        let is_llcs_order = output.filter(|_| subject.model.si_blocks != unswitched.si_blocks).map(|output| {
            let mut llcs = input.clone();
            passes::si_blocks::run(&mut llcs, &subject.target, unswitched, &mut Trace::new(false));
            llcs.blocks == output.blocks
        });
        caveats::si_blocks(input.dialect, is_llcs_order)
    },
    dependencies: |subject, program, block| {
        explain::si_blocks::dependences::diagram(program, block, subject.target.generation())
    },
    ..PRE_RA
};
