//! One instruction's turn, which is the same for the pass and for the survey of a finished listing.

use super::debts;
use super::history::History;
use super::needs::Needs;
use super::request::Request;
use super::shader::Shader;
use super::state::State;
use crate::analysis::memory_events::ordered_count_releases;
use crate::ir::{Instr, InstrId, Storage};
use crate::trace::waits::{DebtSide, Event, NeedRule};

/// What a walk over a block carries along.
pub struct Walker {
    pub shader: Shader,
    pub history: History,
    pub state: State,
    pub request: Request,
}

/// What the rules for barriers made of an instruction.
#[derive(Default)]
pub struct Ordering {
    /// Every `p_barrier` has one.
    pub judged: Option<Event>,
    pub unpaid: Option<Event>,
}

impl Walker {
    pub fn new(shader: Shader, recording: bool) -> Self {
        Self { shader, history: History::new(recording), state: State::default(), request: Request::new(recording) }
    }

    /// The rules for `consumer`, and the request to which they add.
    pub fn needs(&mut self, consumer: Option<InstrId>) -> (Needs<'_>, &mut Request) {
        let Self { shader, history, state, request } = self;
        (Needs { shader, state, history, consumer, hoisted_to: None }, request)
    }

    /// Asks for everything that must be finished before `instr` issues.
    pub fn ask_before(&mut self, id: InstrId, instr: &Instr, hoisted_to: Option<InstrId>) -> Ordering {
        let sides = [DebtSide::Release, DebtSide::Acquire];
        let noted = self.note_debts(id, instr, if instr.is_memory_barrier() { &sides } else { &sides[..1] });
        let (needs, request) = self.needs(Some(id));
        let needs = Needs { hoisted_to, ..needs };
        needs.of_its_own(instr, request);
        match needs.shader.rules.debts {
            _ if instr.is_valu() => Ordering::default(),
            Some(rules) => {
                let unpaid = needs.pay(instr, rules, request).map(|(rule, due)| Event::Unpaid { rule, due });
                Ordering { judged: noted, unpaid }
            }
            None => Ordering {
                judged: needs.fence_before(instr, request).map(|it| Event::Barrier(it.into())),
                unpaid: None,
            },
        }
    }

    pub fn take_effect(&mut self) {
        self.request.take_effect(&mut self.state, &self.shader);
    }

    /// Starts the operations of `instr`, and asks for what the next instruction must wait for. Returns what the rules
    /// for barriers made of it, if it acquires.
    pub fn issue(&mut self, id: InstrId, instr: &Instr) -> Option<Event> {
        self.state.issue(id, instr, &self.shader, &mut self.history);
        let noted = self.note_debts(id, instr, &[DebtSide::Acquire]);
        let (needs, request) = self.needs(Some(id));
        let judged = match needs.shader.rules.debts {
            Some(_) => noted,
            None => needs.fence_after(instr, request).map(|barrier| Event::Barrier(barrier.into())),
        };
        if ordered_count_releases(instr) == Some(false) {
            needs.storage(Storage::GDS, NeedRule::OrderedCount, request);
        }
        judged
    }

    fn note_debts(&mut self, id: InstrId, instr: &Instr, sides: &[DebtSide]) -> Option<Event> {
        let debts = debts::note(&mut self.state, id, instr, sides, &self.shader, self.shader.rules.debts?)?;
        Some(Event::Owed(debts.into()))
    }
}
