//! Each pass has an event type of its own. `Narrative` hides that type, so that the engine can treat all traces alike.

use std::any::Any;
use std::ops::Range;

use super::subject::Subject;
use crate::compilers::Model;
use crate::error::Error;
use crate::explain::{Explain, Scene};
use crate::ir::{BlockId, Dialect, Program};
use crate::limits;
use crate::pass::Pass;
use crate::target::Target;
use crate::trace::{Changes, Gist, LeftAlone, ScanEdge, Step, Trace};
use crate::view::{Evidence, Headline};

/// Steps count from 0, and must be below `step_count`.
pub(crate) trait Narrative: Any + Send {
    /// Fails if `pass` stopped before it was done. Otherwise says why it left some code as it was, if it did.
    fn ending(&self, pass: Pass) -> Result<Option<LeftAlone>, Error>;
    fn step_count(&self) -> usize;
    fn changes(&self) -> &Changes;
    fn block(&self, step: usize) -> BlockId;
    fn gist(&self, step: usize) -> Gist;
    fn headline(&self, step: usize, scene: &Scene) -> Headline;
    fn evidence(&self, step: usize, scene: &Scene) -> Evidence;
    fn event_json(&self, step: usize) -> serde_json::Result<Box<serde_json::value::RawValue>>;
    fn scan_edge(&self, step: usize) -> Option<ScanEdge>;
    fn sum_up(&self, scan: Range<usize>, scene: &Scene) -> Option<(Headline, Evidence)>;
}

impl dyn Narrative {
    /// For a view that needs more than the gists. There are none if the pass has another type of event.
    pub fn events<Event: 'static>(&self) -> &[Step<Event>] {
        (self as &dyn Any).downcast_ref::<Trace<Event>>().map_or(&[], Trace::steps)
    }

    /// The steps of the scan whose last step this is.
    pub fn scan_ending_at(&self, last: usize) -> Option<Range<usize>> {
        self.scan_edge(last).filter(|&edge| edge == ScanEdge::Last)?;
        Some((0..last).rfind(|&step| self.scan_edge(step) == Some(ScanEdge::First))?..last + 1)
    }

    pub fn scans(&self) -> Vec<Range<u32>> {
        let scans = (0..self.step_count()).filter_map(|step| self.scan_ending_at(step));
        scans.map(|scan| scan.start as u32..scan.end as u32).collect()
    }
}

pub fn traced<Event: Explain + Send + 'static>(
    pass: fn(&mut Program, &Target, &Model, &mut Trace<Event>),
    program: &mut Program,
    subject: &Subject,
    record: bool,
) -> Box<dyn Narrative> {
    let mut trace = Trace::new(record);
    match subject.beyond_passes.filter(|_| program.dialect == Dialect::Assembly) {
        Some(reason) => trace.leave_alone(reason),
        None => pass(program, &subject.target, &subject.model, &mut trace),
    }
    Box::new(trace)
}

impl<Event: Explain + Send + 'static> Narrative for Trace<Event> {
    fn ending(&self, pass: Pass) -> Result<Option<LeftAlone>, Error> {
        if self.overflowed() {
            let limit = limits::STEPS;
            return Err(Error::new(format!("the pass {pass} makes more than the limit of {limit} decisions here")));
        }
        match self.gave_up() {
            Some(reason) => Err(Error::new(format!("the pass {pass} gave up, because {reason}"))),
            None => Ok(self.left_alone()),
        }
    }

    fn step_count(&self) -> usize {
        self.steps().len()
    }

    fn changes(&self) -> &Changes {
        Trace::changes(self)
    }

    fn block(&self, step: usize) -> BlockId {
        self.steps()[step].block
    }

    fn gist(&self, step: usize) -> Gist {
        self.steps()[step].event.gist()
    }

    fn headline(&self, step: usize, scene: &Scene) -> Headline {
        self.steps()[step].event.headline(scene)
    }

    fn evidence(&self, step: usize, scene: &Scene) -> Evidence {
        self.steps()[step].event.evidence(scene, &self.steps()[..step])
    }

    fn event_json(&self, step: usize) -> serde_json::Result<Box<serde_json::value::RawValue>> {
        serde_json::value::to_raw_value(&self.steps()[step].event)
    }

    fn scan_edge(&self, step: usize) -> Option<ScanEdge> {
        self.steps()[step].event.scan_edge()
    }

    fn sum_up(&self, scan: Range<usize>, scene: &Scene) -> Option<(Headline, Evidence)> {
        Event::sum_up(&self.steps()[scan], scene)
    }
}
