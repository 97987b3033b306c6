//! The words for the pre-RA scheduler's constants.

use crate::compilers::Model;
use crate::compilers::parts::pre_ra::{Absence, ByWaves, Constant};
use crate::target::Generation;
use crate::view::Prose;

/// The label, and what the number means.
pub fn words(constant: Constant) -> (&'static str, &'static str) {
    use Constant::*;
    match constant {
        SmemWindow => ("SMEM window", "How many positions from a scalar load its scan looks."),
        SmemMoves => ("SMEM moves", "How many instructions the scan finds to cover a scalar load."),
        SmemCover => ("SMEM cover", "Later scans take no work from a scalar load with at most this much cover."),
        SmemVmemDelay => {
            ("SMEM delays VMEM", "A scalar load's scan puts vector memory off by fewer positions than this.")
        }
        VmemWindow => ("VMEM window", "How many positions from a vector load its scan looks."),
        VmemMoves => ("VMEM moves", "How many instructions the scan finds to cover a vector load."),
        VmemClauseWindow => (
            "VMEM clause window",
            "A load joins a clause from fewer positions above than this, plus one for each move.",
        ),
        LdsWindow => ("LDS window", "How many positions from an LDS load its scan looks."),
        LdsMoves => ("LDS moves", "How many instructions the scan finds to cover an LDS load."),
        LdsDirectMoves => ("LDS-direct moves", "How many instructions the scan finds to cover an LDS-direct load."),
        StoreClauseWindow => ("Store clause window", "How many instructions a store may cross to join a clause."),
        ExportWindow => ("Export window", "How many positions above a position export its scan looks."),
        BarrierWindow => ("Barrier window", "How many positions from half of a split barrier its scan looks."),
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
