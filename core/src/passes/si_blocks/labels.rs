//! Labels that say which reserved colours lie above a node, or below it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::palette::{Colours, NONE};
use crate::compilers::llvm::regions::Dependence;
use crate::sorting::Arrange;
use crate::trace::si_blocks::{Colour, Loads};

/// How many reserved colours are remembered for each label, to explain it.
const NAMED_COLOURS: usize = 4;

/// `NONE`, a reserved colour, or a higher number that stands for a set of labels.
pub type Label = u32;

pub struct Labels {
    pub of: Vec<Label>,
    /// By label: the lowest reserved colours behind it, and one more if there are more.
    sources: Vec<Vec<Colour>>,
}

impl Labels {
    /// Each node takes its label from the nodes that `edges` gives it, which `order` visits first.
    pub fn spread(order: impl Iterator<Item = usize>, edges: &[Vec<Dependence>], colours: &Colours) -> Self {
        let mut of = colours.of.clone();
        let reserved = (1..=colours.reserved()).map(|colour| vec![colour]);
        let mut sources: Vec<Vec<Colour>> = std::iter::once(Vec::new()).chain(reserved).collect();
        let mut sets = FxHashMap::default();
        for node in order.filter(|&node| colours.of[node] == NONE) {
            let set = distinct(edges[node].iter().map(|edge| of[edge.node]).filter(|&label| label != NONE));
            of[node] = match set[..] {
                [] => NONE,
                [only] if only > colours.reserved() => only,
                _ => *sets.entry(set).or_insert_with_key(|set| {
                    let behind = distinct(set.iter().flat_map(|&label| &sources[label as usize]).copied());
                    sources.push(behind.into_iter().take(NAMED_COLOURS + 1).collect());
                    sources.len() as Label - 1
                }),
            };
        }
        Self { of, sources }
    }

    pub fn loads(&self, node: usize) -> Loads {
        let sources = &self.sources[self.of[node] as usize];
        Loads { colours: sources.iter().copied().take(NAMED_COLOURS).collect(), more: sources.len() > NAMED_COLOURS }
    }
}

fn distinct(items: impl Iterator<Item = u32>) -> Vec<u32> {
    // Most are repeats, so they are dropped before the sort.
    let mut seen = FxHashSet::default();
    let mut items: Vec<u32> = items.filter(|&item| seen.insert(item)).collect();
    items.arrange();
    items
}
