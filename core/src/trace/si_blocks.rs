//! The events of `si-blocks`.
//!
//! A colour's number stays with it throughout a region: it names the group of loads, and later the block.

use serde::{Serialize, Serializer};

use super::{Decision, Gist, Outcome};
use crate::compilers::{Variant, rule_subset};
use crate::ir::InstrId;
use crate::rules::{Rule, SiRule};

pub type Colour = u32;

/// The peaks above which llc tries its second and third round of variants.
pub const RETRY_ABOVE: [i64; 2] = [180, 200];
/// With more VGPRs live than this, the register tests come first in every picking mode.
pub const CROWDED_VGPRS: i64 = 120;
/// With more SGPRs live than this, an instruction that needs fewer is preferred.
pub const CROWDED_SGPRS: i64 = 60;
/// How many instructions may lie between two loads of one group.
pub const MOST_BETWEEN: usize = 5;

rule_subset! {
    /// Why two loads may or may not share a group.
    PairVerdict of SiRule:
    Independent, AnyPath, TooManyBetween, LoadBetween, ColourBetween, DataBetween, DataDirect, OrderOnly
}

rule_subset! {
    /// Why instructions change their colour.
    Recolouring of SiRule: LooseEnd, Runs, NoUsers, Constant, Feeder, Exports
}

rule_subset! {
    /// What tells two ready blocks apart.
    BlockTest of SiRule: Freshness, LoadFirst, LoadHeight, NoGrowth, HasSuccessors, Height, LeastGrowth, FirstReady
}

rule_subset! {
    /// What tells two ready instructions apart.
    NodeTest of SiRule: FewerSgprs, NotWaiting, ScalarFirst, LowerOffset, FewerVgprs, InputOrder
}

rule_subset! {
    /// Why a region is left as it is.
    Obstacle of SiRule: Cycle, TooLarge
}

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Event {
    Region {
        /// In their order before scheduling.
        nodes: Box<[InstrId]>,
        loads: Box<[InstrId]>,
        /// Some accesses were treated as barriers, because there were too many.
        coarsened: bool,
    },
    Variant {
        used: Variant,
        forced: bool,
        llc_picks: Variant,
        trials: Box<[Trial]>,
    },
    LoadAlone {
        load: InstrId,
        colour: Colour,
    },
    Tested(Box<PairTest>),
    Opened {
        load: InstrId,
        colour: Colour,
        /// What its counter must reach for it to close.
        size: usize,
        /// The member of the group before that the load could not join.
        refused_by: Option<InstrId>,
    },
    Joined {
        load: InstrId,
        colour: Colour,
        members: Box<[InstrId]>,
        absorbed: Box<[InstrId]>,
        counter: usize,
        size: usize,
    },
    /// Instructions with equal labels get a colour.
    Paired {
        colour: Colour,
        nodes: Box<[InstrId]>,
        after: Loads,
        before: Loads,
    },
    Recoloured {
        rule: Recolouring,
        colour: Colour,
        nodes: Box<[InstrId]>,
        /// A successor whose colour this is. Without one, the colour is new.
        follows: Option<InstrId>,
    },
    Blocks {
        blocks: Box<[BlockShape]>,
    },
    BlockPicked(Box<BlockPick>),
    NodePicked(Box<NodePick>),
    Hoisted {
        rule: SiRule,
        instr: InstrId,
        distance: usize,
        ceiling: Option<(Ceiling, InstrId)>,
    },
    Done {
        peak: i64,
        /// How many instructions are not in their old position.
        displaced: usize,
        /// With a switch that llc lacks: whether llc's order is the same anyway.
        same_as_llc: Option<bool>,
    },
    Abandoned {
        rule: Obstacle,
    },
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Trial {
    pub variant: Variant,
    /// `None` if its blocks form a cycle.
    pub peak: Option<i64>,
    pub tried_by_llc: bool,
}

/// A candidate load against one member of the open group.
#[derive(Clone, Debug, Serialize)]
pub struct PairTest {
    pub candidate: InstrId,
    pub member: InstrId,
    pub colour: Colour,
    /// A long list is cut short.
    pub between: Box<[InstrId]>,
    pub between_count: usize,
    pub verdict: PairVerdict,
    /// The instruction between that the verdict is about.
    pub obstacle: Option<InstrId>,
    /// What the grouping rule that is not in use would say.
    pub other_verdict: PairVerdict,
}

pub fn is_compatible(verdict: PairVerdict) -> bool {
    matches!(verdict, PairVerdict::Independent | PairVerdict::OrderOnly)
}

/// The nearest reserved colours in one direction.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Loads {
    pub colours: Box<[Colour]>,
    /// Whether there are more than are listed.
    pub more: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct BlockShape {
    pub colour: Colour,
    pub nodes: Box<[InstrId]>,
    pub loads: usize,
    pub height: usize,
    /// Each successor, and whether it reads a result of this block.
    pub links: Box<[(Colour, bool)]>,
}

/// A choice from a ready list.
#[derive(Clone, Debug, Serialize)]
pub struct Contest<Entry, Test: 'static> {
    pub winner: Entry,
    /// Of the entries that the winner was compared with, the one that held out for the most tests.
    pub rival: Option<Entry>,
    /// The test that told those two apart.
    #[serde(serialize_with = "by_id")]
    pub rule: &'static Rule,
    #[serde(skip)]
    pub tests: &'static [Test],
    /// The index of `rule` in `tests`, if there is a rival.
    #[serde(skip)]
    pub deciding: usize,
    /// The front of the list.
    pub ready: Box<[Entry]>,
    pub ready_count: usize,
}

fn by_id<S: Serializer>(rule: &Rule, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(rule.id)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct ReadyBlock {
    pub colour: Colour,
    /// Its first load, or else its first instruction.
    pub lead: InstrId,
    pub has_load: bool,
    /// How much newer the load that it needs is than any waited for so far, in picks.
    pub freshness: usize,
    pub height: usize,
    /// In VGPRs.
    pub growth: i64,
}

#[derive(Clone, Debug, Serialize)]
pub struct BlockPick {
    #[serde(flatten)]
    pub contest: Contest<ReadyBlock, BlockTest>,
    pub size: usize,
    /// Before the block.
    pub live_vgprs: i64,
    /// The register tests came first only because so many VGPRs are live.
    pub crowded: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct ReadyNode {
    pub instr: InstrId,
    /// Its position in the region's input.
    pub number: usize,
    pub waiting: bool,
    /// Only a scalar memory access has one.
    pub offset: Option<i64>,
    /// Predicted to be live after it, counting only what its block touches.
    pub vgprs: i64,
    pub sgprs: i64,
}

#[derive(Clone, Debug, Serialize)]
pub struct NodePick {
    #[serde(flatten)]
    pub contest: Contest<ReadyNode, NodeTest>,
    pub colour: Colour,
    /// How many instructions it moved up past.
    pub distance: usize,
}

/// What keeps a hoisted instruction from going higher.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ceiling {
    Dependence,
    EarlierLoad,
    EarlierUser,
}

impl Decision for Event {
    fn gist(&self) -> Gist {
        use Outcome::*;
        match self {
            Self::Region { nodes, .. } => Started.by(SiRule::Region.rule()).about(nodes.first().copied()),
            Self::Variant { forced: false, .. } => Noted.by(SiRule::Variant.rule()),
            Self::Variant { forced: true, .. } => Noted.by(SiRule::ForcedVariant.rule()),
            Self::LoadAlone { load, .. } => Armed.by(SiRule::LoadAlone.rule()).about(*load),
            Self::Tested(test) => {
                let gist = match is_compatible(test.verdict) {
                    true => Cleared.by(test.verdict.rule()),
                    false => Refused.by(test.verdict.rule()).due_to(test.obstacle.unwrap_or(test.member)),
                };
                gist.about(test.candidate).serving(test.member)
            }
            Self::Opened { load, refused_by: None, .. } => Armed.by(SiRule::GroupOpens.rule()).about(*load),
            Self::Opened { load, refused_by, .. } => {
                Armed.by(SiRule::GroupRestarts.rule()).about(*load).due_to(*refused_by)
            }
            Self::Joined { load, .. } => Changed.by(SiRule::GroupJoins.rule()).about(*load),
            Self::Paired { nodes, .. } => Changed.by(SiRule::SameLoads.rule()).about(nodes.first().copied()),
            Self::Recoloured { rule, nodes, .. } => Changed.by(rule.rule()).about(nodes.first().copied()),
            Self::Hoisted { rule, instr, distance, ceiling, .. } => {
                Outcome::changed_if(*distance > 0).by(rule.rule()).about(*instr).due_to(ceiling.map(|(_, at)| at))
            }
            Self::Abandoned { rule } => Stopped.by(rule.rule()),
            Self::Blocks { .. } => Started.by(SiRule::Blocks.rule()),
            Self::BlockPicked(pick) => Changed.by(pick.contest.rule).about(pick.contest.winner.lead),
            Self::NodePicked(pick) => {
                Outcome::changed_if(pick.distance > 0).by(pick.contest.rule).about(pick.contest.winner.instr)
            }
            Self::Done { .. } => Stopped.by(SiRule::Done.rule()),
        }
    }
}
