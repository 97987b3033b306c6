//! The pieces that the sentences about hazards share.

use crate::explain::{Scene, code, list, prose};
use crate::ir::{BlockId, InstrId};
use crate::rules::hazards::Hazard;
use crate::sorting::Arrange;
use crate::view::{Prose, Span};

/// A sentence names at most this many instructions of a kind. The evidence has the rest.
const NAMED: usize = 3;

pub fn block_name(scene: &Scene, block: BlockId) -> Span {
    code(scene.program[block].name())
}

/// "a, b, c and 2 more", without repeats.
pub fn names(scene: &Scene, ids: impl Iterator<Item = InstrId>) -> Prose {
    let mut ids: Vec<_> = ids.collect();
    ids.arrange();
    ids.dedup();
    let more = (ids.len() > NAMED).then(|| prose![format!("{} more", ids.len() - NAMED)]);
    list(ids.iter().take(NAMED).map(|&id| prose![scene.name(id)]).chain(more))
}

pub fn name_or(scene: &Scene, id: Option<InstrId>, otherwise: &str) -> Prose {
    id.map_or_else(|| prose![otherwise], |id| prose![scene.name(id)])
}

/// Fills in a text of `row`: its figures, `regs` for `@`, and `value` for any other `{name}`. An unknown name stays.
pub fn fill(row: &Hazard, text: &str, regs: &Prose, value: impl Fn(&str) -> Option<Prose>) -> Prose {
    let mut filled = Prose::default();
    for (index, part) in row.with_figures(text).replace('@', "{@}").split(['{', '}']).enumerate() {
        filled.push(match part {
            _ if index % 2 == 0 => part.into(),
            "@" => regs.clone(),
            name => value(name).unwrap_or_else(|| format!("{{{name}}}").into()),
        });
    }
    filled
}
