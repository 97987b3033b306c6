//! The catalogue: every rule that a decision can cite, as data. Ids are stable, since traces and links hold them.

mod allocate;
mod cycles;
mod delays;
pub mod hazards;
mod ilp;
mod lowering;
mod pre_ra;
mod rule;
mod si_blocks;
mod texts;
mod vopd;
mod waits;

pub use allocate::AllocateRule;
pub use cycles::CycleRule;
pub use delays::DelayRule;
pub use hazards::HazardRule;
pub use ilp::IlpRule;
pub use lowering::{FloatModeRule, WqmRule};
pub use pre_ra::PreRaRule;
pub use rule::Rule;
pub use si_blocks::SiRule;
pub use texts::ALL_TEXTS;
pub use vopd::VopdRule;
pub use waits::WaitRule;

/// Grouped by topic, in pipeline order.
pub fn all() -> impl Iterator<Item = &'static Rule> {
    let earlier = [
        PreRaRule::CATALOGUE,
        AllocateRule::CATALOGUE,
        VopdRule::CATALOGUE,
        IlpRule::CATALOGUE,
        WqmRule::CATALOGUE,
        FloatModeRule::CATALOGUE,
        WaitRule::CATALOGUE,
    ];
    let later = [DelayRule::CATALOGUE, CycleRule::CATALOGUE, SiRule::CATALOGUE];
    earlier.into_iter().flatten().chain(HazardRule::all().map(HazardRule::rule)).chain(later.into_iter().flatten())
}

pub fn find(id: &str) -> Option<&'static Rule> {
    all().find(|rule| rule.id == id)
}

#[cfg(test)]
mod tests {
    #[test]
    fn ids_are_unique() {
        let mut seen = std::collections::HashSet::new();
        let repeated: Vec<_> = super::all().map(|rule| rule.id).filter(|id| !seen.insert(*id)).collect();
        assert_eq!(repeated, [""; 0]);
    }
}
