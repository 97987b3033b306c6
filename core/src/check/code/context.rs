//! A program under check, with the facts about the whole of it that single rules ask for.

use super::graph::{Graph, is_call, is_jump};
use super::lanes::LaneSwitches;
use super::modes::Modes;
use super::trials::Trials;
use crate::analysis::memory_events::Sharing;
use crate::effort::Effort;
use crate::ir::{Dialect, Instr, InstrId, Program};
use crate::rules::hazards::HazardRule;
use crate::target::{Generation, Target};

/// Effort is counted in facts, each carried over one edge or past one instruction.
const EFFORT_PER_INSTRUCTION: usize = 4000;

/// The instructions whose gaps will stay. Elsewhere the checker goes on as if a gap were mended, so that one fault is
/// reported once. Here that would hide every later fault that the same wait would cure.
#[derive(Clone, Copy, Default)]
pub enum Tolerated<'a> {
    #[default]
    None,
    /// Sorted.
    These(&'a [InstrId]),
    All,
}

pub(super) struct Context<'a> {
    pub program: &'a Program,
    pub target: &'a Target,
    pub generation: Generation,
    pub graph: Graph,
    /// By id, the position of each instruction in `graph.order`.
    positions: Vec<usize>,
    pub effort: Effort,
    /// Whether other code may have run just before the first instruction.
    pub starts_midway: bool,
    /// The rows that apply to the GPU, and that this code could trigger.
    pub hazards: Vec<HazardRule>,
    /// For each of `hazards`, the position from which no path leads to what it needs.
    horizons: Vec<usize>,
    /// The same for spacings, each by its index in its row.
    pub spacings: Vec<(HazardRule, u8)>,
    pub sharing: Sharing,
    /// Whether the text still has its `p_barrier`s.
    pub shows_barriers: bool,
    pub has_calls: bool,
    /// The waits to take for padding, sorted. Only `spacers` names any.
    pub idle_waits: Vec<InstrId>,
    pub switches: LaneSwitches,
    pub trials: Trials,
    pub modes: Modes,
    pub tolerated: Tolerated<'a>,
    /// Whether the waits that are there are judged. If not, a fact is dropped as soon as one settles it.
    pub judges_waits: bool,
}

impl<'a> Context<'a> {
    pub fn new(program: &'a Program, target: &'a Target) -> Self {
        let instrs = || program.instrs().map(|(_, instr)| instr);
        let is_whole = program.stage.is_some() && program.dialect != Dialect::Assembly;
        let starts_midway = target.continues || !(is_whole || instrs().any(Instr::ends_program));
        let (graph, mut positions) = (Graph::of(program), vec![0; program.id_count()]);
        graph.order.iter().enumerate().for_each(|(position, id)| positions[id.index()] = position);
        let rules = || HazardRule::all().filter(|rule| rule.applies_to(target));
        let (mut spacings, leaves) = (Vec::new(), instrs().any(|it| is_jump(it) || is_call(it)));
        for rule in rules() {
            for (index, spacing) in rule.row().spacings.iter().enumerate() {
                let may_trigger = || leaves || instrs().any(|it| spacing.second.accepts(it));
                spacings.extend((spacing.is_on(target.gpu) && may_trigger()).then_some((rule, index as u8)));
            }
        }
        let horizon = |rule: HazardRule| match rule.row().only_with {
            Some(kind) => graph.horizon(|id| [kind, is_jump, is_call].iter().any(|is| is(&program[id]))),
            None => usize::MAX,
        };
        let followed = rules().filter(|&rule| has_own_reading(rule, target)).map(|rule| (rule, horizon(rule)));
        let (hazards, horizons) = followed.filter(|&(_, horizon)| horizon > 0).unzip();
        Self {
            program,
            target,
            generation: target.generation(),
            switches: LaneSwitches::of(program, &graph),
            modes: Modes::of(program, target, &graph, starts_midway),
            graph,
            positions,
            effort: Effort::for_program(program.instr_count(), EFFORT_PER_INSTRUCTION),
            starts_midway,
            hazards,
            horizons,
            spacings,
            sharing: Sharing::of(program, target),
            shows_barriers: instrs().any(Instr::is_memory_barrier),
            has_calls: instrs().any(is_call),
            idle_waits: Vec::new(),
            tolerated: Tolerated::None,
            judges_waits: true,
            trials: Trials::of(program),
        }
    }

    pub fn renew_effort(&mut self) {
        self.effort = Effort::for_program(self.program.instr_count(), EFFORT_PER_INSTRUCTION);
    }

    /// Whether no other wave shares the workgroup's LDS.
    pub fn is_one_wave(&self) -> bool {
        self.sharing.one_wave || self.target.launch.most_threads.is_some_and(|most| most <= self.target.wave.lanes())
    }

    /// Where `id` stands in the listing.
    pub fn position(&self, id: InstrId) -> usize {
        self.positions[id.index()]
    }

    /// The hazards that may still come to something if `id` begins them.
    pub fn hazards_ahead_of(&self, id: InstrId) -> impl Iterator<Item = HazardRule> {
        let position = self.position(id);
        self.hazards.iter().zip(&self.horizons).filter(move |&(_, &end)| position < end).map(|(&rule, _)| rule)
    }

    pub fn tolerates(&self, id: InstrId) -> bool {
        match self.tolerated {
            Tolerated::None => false,
            Tolerated::These(ids) => ids.binary_search(&id).is_ok(),
            Tolerated::All => true,
        }
    }

    pub fn is_idle_wait(&self, id: InstrId) -> bool {
        self.idle_waits.binary_search(&id).is_ok()
    }
}

/// Whether the row's kind says how to follow it on `target`. Otherwise its spacings do, or `replay` does.
fn has_own_reading(rule: HazardRule, target: &Target) -> bool {
    let is_spaced = target.gpu.cdna().is_some() && !rule.row().spacings.is_empty();
    !is_spaced && (target.is_mesas || rule != HazardRule::SmemClauseXnack)
}
