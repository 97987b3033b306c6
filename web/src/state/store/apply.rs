//! What each action does to the state.

use std::rc::Rc;

use wavelens::view::{Around, Position};
use yew::prelude::*;

use super::{Action, FOLDS, STRIDE, STRIDES, Side, State};
use crate::state::work::Tab;

impl Reducible for State {
    type Action = Action;

    fn reduce(mut self: Rc<Self>, action: Action) -> Rc<Self> {
        Rc::make_mut(&mut self).apply(action);
        self
    }
}

impl State {
    fn apply(&mut self, action: Action) {
        let work = &mut self.work;
        match action {
            Action::Decide(decide) => decide(self).into_iter().for_each(|action| self.apply(action)),
            Action::All(actions) => actions.into_iter().for_each(|action| self.apply(action)),
            Action::Open(mut work, seeking) => {
                work.pass.into_iter().for_each(|pass| work.add_pass(pass));
                let around = if work.selection.is_some() { Around::Selection } else { Around::Decision };
                *self = Self { work, seeking, around, is_open: true, arrivals: self.arrivals, ..Self::default() };
            }
            Action::Arrive(work, seeking) => {
                self.apply(Action::Open(work, seeking));
                self.arrivals += 1;
            }
            Action::Edit(id, _) if id != work.id => {}
            Action::Edit(_, text) => {
                (work.is_own, work.text, work.selection) = (work.is_own_with(&text), text, None);
                (self.is_open, self.lasting, self.trial, self.partner) = (true, None, None, None);
                self.close_folds();
            }
            Action::Rename(name) => work.name = name,
            Action::ChooseShader(shader) => {
                work.details.retain(|key, _| !key.starts_with("shader."));
                (work.shader, work.step, work.selection) = (shader, 0, None);
                (self.around, self.is_playing, self.lasting, self.trial) = (Around::Decision, false, None, None);
                (self.partner, self.revealed_line) = (None, None);
                self.close_folds();
            }
            Action::Set { key, value } if work.options.get(&key).map_or("", String::as_str) == value => {}
            Action::Set { key, value } => {
                _ = if value.is_empty() { work.options.remove(&key) } else { work.options.insert(key, value) };
                self.leave_run();
            }
            Action::ResetOptions => {
                work.options.clear();
                self.leave_run();
            }
            Action::AddPass(pass) if work.added.contains(&pass) => {}
            Action::AddPass(pass) => {
                work.add_pass(pass);
                self.leave_run();
            }
            Action::RemovePass(pass) => {
                work.added.retain(|&other| other != pass);
                (work.pass, work.step) = (work.pass.filter(|&shown| shown != pass), 0);
                self.leave_run();
            }
            Action::Lasts(selection) => self.lasting = Some(selection),
            Action::Detail(key, value) if value.is_empty() => _ = work.details.remove(key),
            Action::Detail(key, value) => _ = work.details.insert(key.into(), value),
            Action::ShowTab(tab) => (work.tab, self.is_playing, self.maximised) = (tab, false, None),
            Action::ShowLine(line) => {
                (work.tab, self.revealed_line, self.is_playing) = (Tab::Input, Some(line), false);
                self.reveals += 1;
            }
            Action::ShowPass(pass) => {
                if work.pass != Some(pass) {
                    (work.pass, work.step, self.filter) = (Some(pass), 0, None);
                }
                (work.tab, self.is_playing, self.trial) = (Tab::Steps, false, None);
                self.around = if work.selection.is_some() { Around::Selection } else { Around::Decision };
                (self.opened, self.guest) = (Vec::new(), work.selection);
            }
            Action::GoTo(position) => {
                self.apply(Action::Visit(position));
                self.side = Side::Decision;
            }
            Action::Visit(Position { pass, step }) => {
                self.trial = None;
                self.reveals +=
                    usize::from((work.pass, work.step, self.around) == (Some(pass), step, Around::Decision));
                (work.tab, work.pass, work.step, self.around) = (Tab::Steps, Some(pass), step, Around::Decision);
                self.close_folds();
            }
            Action::Found(position) => {
                // The user may have gone to another tab meanwhile.
                let tab = work.tab;
                position.into_iter().for_each(|position| self.apply(Action::Visit(position)));
                (self.work.tab, self.seeking) = (tab, None);
            }
            Action::Select(Some(selection)) => {
                self.apply(Action::Reveal(selection));
                self.side = Side::Selection;
            }
            Action::Select(None) => {
                (work.selection, self.trial, self.partner, self.side) = (None, None, None, Side::Decision)
            }
            Action::Reveal(selection) => {
                self.reveals += usize::from((work.selection, self.around) == (Some(selection), Around::Selection));
                (work.selection, self.trial, self.around) = (Some(selection), None, Around::Selection)
            }
            Action::Try(rows) => (self.trial, self.side) = (rows, Side::Selection),
            Action::AskAboutPartner(partner) => (self.partner, self.partner_lasts) = (partner, partner == self.lasting),
            Action::ShowSide(side) => {
                self.side = side;
                self.uncover("decision");
            }
            Action::Scroll(around) => {
                self.reveals += usize::from(around == self.around && matches!(around, Around::Block(_)));
                self.around = around;
                // The block may lie in a fold.
                self.opened.extend(matches!(around, Around::Block(_)).then_some(0..u32::MAX));
            }
            Action::Unfold(rows, row) => {
                self.opened.push(rows);
                self.around = Around::Row(row);
            }
            Action::ToggleFolds => {
                self.apply(Action::Detail(FOLDS, if self.folds() { "off" } else { "" }.into()));
                self.opened.clear();
                self.return_to_subject();
            }
            Action::StepBy(stride) => {
                let name = STRIDES[1..].iter().find(|(other, _)| *other == stride).map_or("", |(_, name)| name);
                self.apply(Action::Detail(STRIDE, name.into()));
                self.filter = None;
                self.close_folds();
                self.return_to_subject();
            }
            Action::Maximise(pane) => {
                self.maximised = Some(pane).filter(|_| self.maximised != Some(pane));
                self.before_and_after &= self.maximised != Some("picture");
                self.return_to_subject();
            }
            Action::ShowPicture(id) => {
                (work.picture, self.before_and_after) = (Some(id.into()), false);
                self.uncover("picture");
            }
            Action::ShowBeforeAndAfter(shown) => {
                (self.before_and_after, self.around) = (shown, Around::Decision);
                self.uncover("program");
            }
            Action::Filter(filter) => {
                work.details.remove(STRIDE);
                self.filter = filter;
            }
            Action::Play(playing) => self.is_playing = playing,
            Action::ShowRule(id) => self.rule = id,
            Action::ShowKeys(shown) => self.shows_keys = shown,
            Action::Tour(stop) => self.tour = stop,
            Action::Mishap(mishap) => self.mishap = mishap,
            Action::News(news) => self.news = news,
        }
    }

    fn close_folds(&mut self) {
        (self.opened, self.guest) = (Vec::new(), None);
    }

    /// For when the rows are about to be laid out anew, so that a row's number loses its meaning.
    fn return_to_subject(&mut self) {
        self.reveals += 1;
        if matches!(self.around, Around::Row(_)) {
            self.around = Around::Decision;
        }
    }

    fn uncover(&mut self, pane: &str) {
        self.maximised.take_if(|maximised| *maximised != pane);
    }

    /// Lets go of what means something only in the run that is being left.
    fn leave_run(&mut self) {
        self.close_folds();
        if self.work.selection.take_if(|selection| Some(*selection) != self.lasting).is_some() {
            self.side = if self.side == Side::Selection { Side::Decision } else { self.side };
        }
        self.around = if self.around == Around::Selection && self.work.selection.is_some() {
            self.around
        } else {
            Around::Decision
        };
        (self.trial, self.partner) =
            (None, self.partner.filter(|_| self.partner_lasts && self.work.selection.is_some()));
    }
}
