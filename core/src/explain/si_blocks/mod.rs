//! Words for the events of `si-blocks`.

pub mod dependences;

mod block_graph;
mod colours;
mod groups;
mod history;
mod picks;
mod region;
#[cfg(test)]
mod tests;
mod words;

use self::history::History;
use super::{Explain, Scene};
use crate::trace::Step;
use crate::trace::si_blocks::Event;
use crate::view::{Evidence, Headline};

impl Explain for Event {
    fn headline(&self, scene: &Scene) -> Headline {
        match self {
            Self::Region { nodes, loads, .. } => region::start(scene, nodes, loads),
            Self::Variant { used, forced, llc_picks, trials } => region::variant(*used, *forced, *llc_picks, trials),
            Self::LoadAlone { load, colour } => groups::alone(scene, *load, *colour),
            Self::Tested(test) => groups::tested(scene, test),
            Self::Opened { load, colour, refused_by, .. } => groups::opened(scene, *load, *colour, *refused_by),
            Self::Joined { load, colour, absorbed, counter, size, .. } => {
                groups::joined(scene, *load, *colour, absorbed, counter == size)
            }
            Self::Paired { colour, nodes, after, before } => colours::paired(scene, *colour, nodes, after, before),
            Self::Recoloured { rule, colour, nodes, follows } => {
                colours::recoloured(scene, *rule, *colour, nodes, *follows)
            }
            Self::Blocks { blocks } => block_graph::formed(blocks),
            Self::BlockPicked(pick) => picks::block(scene, pick),
            Self::NodePicked(pick) => picks::node(scene, pick),
            Self::Hoisted { rule, instr, distance, ceiling } => {
                region::hoisted(scene, *rule, *instr, *distance, *ceiling)
            }
            Self::Done { peak, displaced, same_as_llc } => region::done(*peak, *displaced, *same_as_llc),
            Self::Abandoned { rule } => region::abandoned(*rule),
        }
    }

    fn evidence(&self, scene: &Scene, earlier: &[Step<Self>]) -> Evidence {
        let history = History::until(self, earlier);
        let mut evidence = Evidence { groups: history.groups(), ..Evidence::default() };
        evidence.diagram = block_graph::diagram(scene, &history);
        match self {
            Self::Region { nodes, loads, coarsened } => {
                region::start_evidence(scene, nodes, loads, *coarsened, &mut evidence)
            }
            Self::Variant { .. } | Self::Done { .. } => region::variant_evidence(&history, &mut evidence),
            Self::LoadAlone { .. } | Self::Opened { .. } | Self::Joined { .. } => {
                groups::member_evidence(scene, self, &mut evidence)
            }
            Self::Tested(test) => groups::test_evidence(scene, test, &mut evidence),
            Self::Paired { .. } | Self::Recoloured { .. } => colours::evidence(self, &history, &mut evidence),
            Self::Blocks { blocks } => block_graph::formed_evidence(scene, blocks, &mut evidence),
            Self::BlockPicked(pick) => picks::block_evidence(pick, &history, &mut evidence),
            Self::NodePicked(pick) => picks::node_evidence(scene, pick, &mut evidence),
            Self::Hoisted { instr, distance, ceiling, .. } => {
                region::hoist_evidence(*instr, *distance, *ceiling, &mut evidence)
            }
            Self::Abandoned { .. } => {
                evidence.warning = "This region is not scheduled as llc would schedule it.".into()
            }
        }
        evidence
    }
}
