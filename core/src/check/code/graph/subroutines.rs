//! Gives each call its own copy of a subroutine in the same program.
//!
//! With one for all, what is open at one call would seem to come back at every other. It still does past a limit of size,
//! and from a subroutine that calls another in between.

use rustc_hash::FxHashMap;

use super::stretch::{Exit, Stretch};
use crate::limits;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Call,
    /// A computed jump, which a return is.
    Jump,
    Other,
}

/// The stretches that one call leads to.
struct Copies {
    first: usize,
    originals: Vec<usize>,
    by_original: FxHashMap<usize, usize>,
}

impl Copies {
    fn redirect(&mut self, exits: &mut [Exit]) {
        for exit in exits {
            exit.to = *self.by_original.entry(exit.to).or_insert_with(|| {
                self.originals.push(exit.to);
                self.first + self.originals.len() - 1
            });
        }
    }
}

/// `endings` says how each of `stretches` ends. The copies are appended.
pub fn copy_for_each_call(stretches: &mut Vec<Stretch>, endings: &[Ending]) {
    let calls: Vec<usize> = (0..endings.len()).filter(|&at| endings[at] == Ending::Call).collect();
    let (mut room, mut inner_calls) = (limits::COPIED_INSTRUCTIONS, Vec::new());
    for &call in calls.iter().filter(|_| calls.len() > 1) {
        let mut copies = Copies { first: stretches.len(), originals: Vec::new(), by_original: FxHashMap::default() };
        copies.redirect(&mut stretches[call].exits);
        while let Some(&original) = copies.originals.get(stretches.len() - copies.first) {
            let mut copy = stretches[original].clone();
            room = room.saturating_sub(1 + copy.positions.len() + copy.exits.len() / 64);
            match (endings[original], copy.exits.iter().find(|exit| exit.to == call + 1)) {
                (Ending::Jump, Some(&way_back)) => copy.exits = vec![way_back],
                (Ending::Call, _) => inner_calls.push((stretches.len(), original)),
                _ if room == 0 => {}
                _ => copies.redirect(&mut copy.exits),
            }
            stretches.push(copy);
        }
        if room == 0 {
            break;
        }
    }
    for (copy, call) in inner_calls {
        stretches[copy].exits = stretches[call].exits.clone();
    }
}
