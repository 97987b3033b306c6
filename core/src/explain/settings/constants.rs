//! The words for the pre-RA scheduler's constants.

use crate::compilers::Model;
use crate::compilers::parts::pre_ra::{Absence, ByWaves, Constant};
use crate::target::Generation;
use crate::view::Prose;

/// The label, and what the number means.
pub fn words(constant: Constant) -> (&'static str, &'static str) {
    use Constant::*;
    match constant {
        SmemWindow => ("SMEM window", "How many instructions away from a scalar load its scan may look."),
        SmemMoves => ("SMEM moves", "How many instructions a scan may find to run while a scalar load is under way."),
        SmemCover => (
            "SMEM cover",
            "If at most this many instructions run while a scalar load is under way, later scans take none of them away.",
        ),
        SmemVmemDelay => (
            "SMEM delays VMEM",
            "A scalar load's scan may move a vector memory access down only by fewer instructions than this.",
        ),
        VmemWindow => ("VMEM window", "How many instructions away from a vector load its scan may look."),
        VmemMoves => ("VMEM moves", "How many instructions a scan may find to run while a vector load is under way."),
        VmemClauseWindow => (
            "VMEM clause window",
            "A load joins a clause only if it is fewer than this many instructions above it. Each move that the scan has made adds one.",
        ),
        LdsWindow => ("LDS window", "How many instructions away from an LDS load its scan may look."),
        LdsMoves => ("LDS moves", "How many instructions a scan may find to run while an LDS load is under way."),
        LdsDirectMoves => {
            ("LDS-direct moves", "How many instructions a scan may find to run while an LDS-direct load is under way.")
        }
        StoreClauseWindow => ("Store clause window", "How many instructions a store may cross to join a clause."),
        ExportWindow => {
            ("Export window", "How many instructions above the export of a vertex's position its scan may look.")
        }
        BarrierWindow => {
            ("Barrier window", "How many instructions away from a barrier's signal or wait its scan may look.")
        }
    }
}

pub fn absence(absence: Absence, release: &Model) -> String {
    match absence {
        Absence::NotInRelease => format!("{} has no such constant", release.aco().name),
        Absence::Before(generation) => format!("no scan uses it before {generation}"),
    }
}

/// For each constant that the user has set although no scan reads it.
pub fn idle_switches(is_set: &dyn Fn(&str) -> bool, release: &Model, generation: Generation) -> Vec<Prose> {
    let note = |constant: Constant| {
        let why = absence(constant.absence(&release.pre_ra, generation)?, release);
        Some(format!("`{}` changes nothing here: {why}.", constant.key()).into())
    };
    Constant::ALL.into_iter().filter(|constant| is_set(constant.key())).filter_map(note).collect()
}

/// `349 − 35N`, or nothing for a figure that is the same at any wave count.
pub fn formula(figure: ByWaves) -> String {
    if figure.per_wave == 0 { String::new() } else { figure.formula() }
}
