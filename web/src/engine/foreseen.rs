//! Answers that were worked out before they were asked for.

use std::collections::VecDeque;

use super::protocol::Request;
use crate::state::Text;

/// The steps on either side of this one, and those that were just left.
const MOST_KEPT: usize = 4;

#[derive(Default)]
pub struct Foreseen {
    text: Text,
    /// The newest first.
    answers: VecDeque<(Request, Vec<u8>)>,
}

impl Foreseen {
    pub fn get(&self, text: &Text, request: &Request) -> Option<Vec<u8>> {
        let found = self.answers.iter().find(|(answered, _)| answered == request && self.text == *text);
        found.map(|(_, answer)| answer.clone())
    }

    pub fn keep(&mut self, text: Text, request: Request, answer: Vec<u8>) {
        self.answers.truncate(if self.text == text { MOST_KEPT - 1 } else { 0 });
        self.answers.push_front((request, answer));
        self.text = text;
    }
}
