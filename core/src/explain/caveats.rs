//! Words for what a run of the passes kept or left alone.

use super::count;
use crate::limits;
use crate::target::Target;
use crate::trace::LeftAlone;
use crate::view::Prose;

pub fn left_alone(reason: LeftAlone) -> Prose {
    match reason {
        LeftAlone::LargeRegion => format!(
            "A region has more than the limit of {} instructions, and is left unscheduled. llc would schedule it.",
            limits::REGION_INSTRUCTIONS
        )
        .into(),
        LeftAlone::CyclicRegion => {
            "A region is left unscheduled, since its blocks depend on one another in a cycle.".into()
        }
        LeftAlone::UnknownHazards => {
            "The code is left unscheduled. CDNA has hazards that are not modelled, and a new order could complete one."
                .into()
        }
    }
}

/// `lines` are those of the mitigations.
pub fn kept(lines: &[u32], target: &Target) -> Option<Prose> {
    let first = lines.first()?;
    let (what, they) = match lines.len() {
        1 => (format!("The mitigation on line {first} is"), "It"),
        all => (format!("{}, the first on line {first}, are", count(all, "mitigation")), "Each"),
    };
    let why = if target.gpu.cdna {
        "may be for one of CDNA's hazards, which are not modelled"
    } else {
        "is more than the known rules ask for, but may be for a hazard that they lack"
    };
    Some(format!("{what} kept as written. {they} {why}.").into())
}
