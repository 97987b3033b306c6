//! A function that can be read again, once its target is settled.

use std::sync::Arc;

use super::{Clues, Function, Listing};
use crate::target::{Generation, Gpu, WaveSize};

#[derive(Clone, Debug)]
pub struct Source {
    listing: Arc<Listing>,
    index: usize,
}

impl Source {
    /// One for each function that holds code.
    pub fn all(listing: Listing) -> impl Iterator<Item = Self> {
        let listing = Arc::new(listing);
        (0..listing.function_count()).map(move |index| Self { listing: Arc::clone(&listing), index })
    }

    pub fn function(&self) -> Function<'_> {
        self.listing.function(self.index)
    }

    /// The wave size that its compiler prefers, on a GPU that has both.
    pub fn usual_wave(&self) -> WaveSize {
        if self.function().is_from_radv() { WaveSize::Wave64 } else { WaveSize::Wave32 }
    }

    /// A target that the text allows, for a first reading.
    pub fn plausible_target(&self, clues: &Clues) -> (&'static Gpu, WaveSize) {
        let function = self.function();
        let stated = function.gpu().and_then(Result::ok).map(|gpu| gpu.value);
        let gpu = stated.or_else(|| clues.cdna?.chips().next()).unwrap_or(Gpu::typical(clues.allowed().likeliest()));
        let wave = function.wave().map(|wave| wave.value).or(clues.wave.as_ref().map(|&(wave, _)| wave));
        (gpu, if gpu.generation < Generation::Gfx10 { WaveSize::Wave64 } else { wave.unwrap_or(self.usual_wave()) })
    }
}
