//! The rows of the model's set that apply to one target, and which code tries each.

use super::visit::Visit;
use super::{branch, exit, in_flight, padding, pairs, scalar};
use crate::compilers::parts::hazards::{Hazards, Tracking};
use crate::ir::{Instr, Op};
use crate::rules::HazardRule;
use crate::rules::hazards::{Kind, Sequence, Staged, Writer, cure};
use crate::target::Target;
use crate::trace::hazards::Finding;

pub struct Plan {
    /// In order. The rows of one group are tried together, since they share a mitigation.
    groups: Vec<Vec<(HazardRule, Tracking)>>,
}

impl Plan {
    pub fn new(hazards: &Hazards, target: &Target) -> Self {
        use Tracking::{Neighbour, Padded};
        let runs = hazards.generations.contains(target.generation());
        let rows: Vec<_> = hazards.rows().filter(|(rule, _)| runs && rule.applies_to(target)).collect();
        let groups = rows.chunk_by(|a, b| matches!((a.1, b.1), (Padded(_), Padded(_)) | (Neighbour, Neighbour)));
        Self { groups: groups.map(<[_]>::to_vec).collect() }
    }

    pub fn is_empty(&self) -> bool {
        self.groups.is_empty()
    }

    pub fn has(&self, rule: HazardRule) -> bool {
        self.rules().any(|known| known == rule)
    }

    pub fn rules(&self) -> impl Iterator<Item = HazardRule> {
        self.groups.iter().flatten().map(|&(rule, _)| rule)
    }

    pub fn apply(&self, visit: &mut Visit, instr: &Instr) {
        for group in &self.groups {
            let (rule, tracking) = group[0];
            match tracking {
                Tracking::Padded(_) => padding::apply(visit, group, instr),
                Tracking::Neighbour => pairs::part_neighbours(visit, group, instr),
                Tracking::Carried(forced_wait) => pairs::carry(visit, rule, forced_wait, instr),
                Tracking::TestsAges => pairs::test_ages(visit, rule, instr),
                Tracking::AdvancesAges => pairs::advance_ages(visit, rule, instr),
                Tracking::Code => apply_code(visit, rule, instr),
            }
        }
    }

    /// Mitigates all that is armed, since unknown code follows.
    pub fn resolve(&self, visit: &mut Visit) {
        let rows = self.groups.concat();
        if let Some(&(rule, _)) = rows.iter().find(|(rule, _)| matches!(rule.row().kind, Kind::Exit)) {
            exit::resolve(visit, rule, &rows);
        }
    }
}

fn apply_code(visit: &mut Visit, rule: HazardRule, instr: &Instr) {
    match rule.row().kind {
        Kind::Staged(Staged::AccessesAcrossBranch) => branch::accesses_across_branch(visit, rule, instr),
        Kind::Staged(Staged::LdsDirectAfterValu) => in_flight::lds_direct_after_valu(visit, rule, instr),
        Kind::Staged(Staged::PartialForwarding) => in_flight::partial_forwarding(visit, rule, instr),
        Kind::Staged(Staged::MaskWrite(Writer::Salu)) => scalar::mask_write(visit, instr),
        Kind::Staged(Staged::SgprRead(Writer::Salu)) => scalar::sgpr_read(visit, instr),
        // The code above serves both writers, since they share one wait.
        Kind::Staged(Staged::MaskWrite(Writer::Valu) | Staged::SgprRead(Writer::Valu)) => {}
        Kind::Sequence(Sequence::Deallocation) => idle_before_deallocation(visit, rule, instr),
        // `export_priority` sweeps for these once the walk is over.
        Kind::Sequence(Sequence::EntryPriority | Sequence::ExportPriority) => {}
        Kind::ForcedWait => visit.force_wait(),
        // `scalar::sgpr_read` also serves the one such pair, `valu-read-sgpr-entry`.
        Kind::Pair(_) => {}
        // These have no code to run at each instruction.
        Kind::Spaced
        | Kind::Lock
        | Kind::Sequence(Sequence::Replay | Sequence::ShiftAmount | Sequence::StatusRead | Sequence::ModeWrite)
        | Kind::Exit
        | Kind::Habit => {}
    }
}

fn idle_before_deallocation(visit: &mut Visit, rule: HazardRule, instr: &Instr) {
    if instr.op() == Op::S_SENDMSG && instr.message() == Some("dealloc_vgprs") {
        let before = visit.program[visit.block].instrs[..visit.at].last();
        if before.is_none_or(|&before| visit.program[before].op() != Op::S_NOP) {
            visit.mitigate(cure::nop(1), vec![Finding::bare(rule)]);
        }
    }
}
