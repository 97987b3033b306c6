//! Words for the events of `allocate`.

use super::{Explain, Scene};
use crate::trace::Step;
use crate::trace::allocate::Event;
use crate::view::{Evidence, Headline};

impl Explain for Event {
    fn headline(&self, _scene: &Scene) -> Headline {
        Headline::default()
    }

    fn evidence(&self, _scene: &Scene, _earlier: &[Step<Self>]) -> Evidence {
        Evidence::default()
    }
}
