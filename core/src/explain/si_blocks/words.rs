//! Wording that the steps share.

use crate::explain::{Scene, list};
use crate::ir::InstrId;
use crate::view::{Headline, Prose};

pub fn headline(badge: impl Into<String>, sentence: Prose) -> Headline {
    Headline { badge: badge.into(), sentence }
}

/// Up to three instructions by name, or two and a count of the rest.
pub fn names(scene: &Scene, instrs: &[InstrId]) -> Prose {
    let named = if instrs.len() > 3 { 2 } else { instrs.len() };
    let rest = (instrs.len() > named).then(|| Prose::from(format!("{} more", instrs.len() - named)));
    list(instrs[..named].iter().map(|&id| Prose::from(scene.name(id))).chain(rest))
}
