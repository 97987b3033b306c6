//! Words for the events of `vopd`, for the question why two instructions did not pair, and for the checker's verdict.

mod answer;
mod placing;
mod reasons;
mod verdict;
mod window;

pub use self::answer::{answer, answer_without_pairs};
pub use self::reasons::NO_PAIRS;
pub use self::verdict::verdict;
use super::{Explain, Scene, unrecovered};
use crate::trace::Step;
use crate::trace::vopd::Event;
use crate::view::{Evidence, Headline};

impl Explain for Event {
    fn headline(&self, scene: &Scene) -> Headline {
        match self {
            Self::Unrecovered => unrecovered::headline(scene),
            Self::Place(placing) => placing::headline(scene, placing),
        }
    }

    fn evidence(&self, scene: &Scene, _: &[Step<Self>]) -> Evidence {
        match self {
            Self::Unrecovered => unrecovered::evidence(scene),
            Self::Place(placing) => {
                Evidence { window: Some(window::of(scene, placing)), ..placing::evidence(scene, placing) }
            }
        }
    }
}
