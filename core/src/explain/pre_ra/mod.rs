//! Words for the events of `pre-ra`.

use super::{Explain, Scene};
use crate::trace::Step;
use crate::trace::pre_ra::Event;
use crate::view::{Evidence, Headline};

impl Explain for Event {
    fn headline(&self, _scene: &Scene) -> Headline {
        Headline::default()
    }

    fn evidence(&self, _scene: &Scene, _earlier: &[Step<Self>]) -> Evidence {
        Evidence::default()
    }
}
