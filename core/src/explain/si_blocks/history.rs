//! What the steps of a region have established so far.

use std::collections::BTreeMap;

use crate::compilers::Variant;
use crate::ir::InstrId;
use crate::trace::Step;
use crate::trace::si_blocks::{BlockShape, Colour, Event, Trial};
use crate::view::Group;

#[derive(Default)]
pub struct History<'a> {
    pub loads: &'a [InstrId],
    pub trials: &'a [Trial],
    /// The variant in use, and llc's.
    pub variants: Option<(Variant, Variant)>,
    pub same_as_llc: Option<bool>,
    pub colours: BTreeMap<InstrId, Colour>,
    pub blocks: &'a [BlockShape],
    /// The blocks picked, in order.
    pub placed: Vec<Colour>,
    /// The colour that the step is about.
    pub current: Option<Colour>,
}

impl<'a> History<'a> {
    /// Includes `event` itself.
    pub fn until(event: &'a Event, earlier: &'a [Step<Event>]) -> Self {
        let starts_region = |event: &Event| matches!(event, Event::Region { .. });
        let start = earlier.iter().rposition(|step| starts_region(&step.event)).filter(|_| !starts_region(event));
        let mut history = Self::default();
        for event in earlier[start.unwrap_or(earlier.len())..].iter().map(|step| &step.event).chain([event]) {
            history.current = None;
            history.note(event);
        }
        history
    }

    fn note(&mut self, event: &'a Event) {
        match event {
            Event::Region { loads, .. } => self.loads = loads,
            Event::Variant { used, llc_picks, trials, .. } => {
                (self.variants, self.trials) = (Some((*used, *llc_picks)), trials)
            }
            Event::LoadAlone { load, colour } | Event::Opened { load, colour, .. } => self.paint([load], *colour),
            Event::Joined { load, colour, absorbed, .. } => self.paint(absorbed.iter().chain([load]), *colour),
            Event::Paired { colour, nodes, .. } | Event::Recoloured { colour, nodes, .. } => self.paint(nodes, *colour),
            Event::Tested(test) => self.current = Some(test.colour),
            Event::Blocks { blocks } => self.blocks = blocks,
            Event::BlockPicked(pick) => {
                self.placed.push(pick.contest.winner.colour);
                self.current = Some(pick.contest.winner.colour);
            }
            Event::NodePicked(pick) => self.current = Some(pick.colour),
            Event::Done { same_as_llc, .. } => self.same_as_llc = *same_as_llc,
            Event::Hoisted { .. } | Event::Abandoned { .. } => {}
        }
    }

    fn paint(&mut self, instrs: impl IntoIterator<Item = &'a InstrId>, colour: Colour) {
        self.colours.extend(instrs.into_iter().map(|&instr| (instr, colour)));
        self.current = Some(colour);
    }

    pub fn groups(&self) -> Vec<Group> {
        let mut members: BTreeMap<Colour, Vec<InstrId>> = BTreeMap::new();
        self.colours.iter().for_each(|(&instr, &colour)| members.entry(colour).or_default().push(instr));
        let group = |(number, members)| Group { number, strong: self.current == Some(number), members };
        members.into_iter().map(group).collect()
    }
}
