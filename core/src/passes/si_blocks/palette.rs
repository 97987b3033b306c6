//! The colour of each node, and the supply of new colours.

use crate::trace::si_blocks::Colour;

pub const NONE: Colour = 0;

/// Colours count from 1. The reserved ones, which belong to loads, come first; the rest are free.
pub struct Colours {
    pub of: Vec<Colour>,
    reserved: Colour,
    last: Colour,
}

impl Colours {
    pub fn new(nodes: usize) -> Self {
        Self { of: vec![NONE; nodes], reserved: NONE, last: NONE }
    }

    pub fn reserved(&self) -> Colour {
        self.reserved
    }

    pub fn reserve(&mut self) -> Colour {
        self.reserved = self.make();
        self.reserved
    }

    pub fn make(&mut self) -> Colour {
        self.last += 1;
        self.last
    }

    pub fn is_free(&self, node: usize) -> bool {
        self.of[node] > self.reserved
    }
}
