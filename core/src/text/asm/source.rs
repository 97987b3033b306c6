//! A function that can be read again, once its target is settled.

use std::sync::Arc;

use fixedbitset::FixedBitSet;

use super::statement::Statement;
use super::{Clues, Disassembly, Function, Listing, Run, cutting};
use crate::target::{Generation, Gpu, WaveSize};
use crate::text::Paste;

#[derive(Clone, Debug)]
pub struct Source {
    listing: Arc<Listing>,
    index: usize,
    /// Its statements, once its machine words have been decoded.
    decoded: Option<Arc<Vec<Statement>>>,
}

impl Source {
    /// One for each function that holds code.
    pub fn all(listing: Listing) -> impl Iterator<Item = Self> {
        let listing = Arc::new(listing);
        (0..listing.function_count()).map(move |index| Self { listing: Arc::clone(&listing), index, decoded: None })
    }

    pub fn function(&self) -> Function<'_> {
        let function = self.listing.function(self.index);
        Function { statements: self.decoded.as_deref().map_or(function.statements, Vec::as_slice), ..function }
    }

    /// `runs` are what `Function::gather_words` gave for `words`.
    pub fn decode(&mut self, runs: &[Run], words: &[u32], disassembly: &Disassembly) {
        self.decoded = Some(Arc::new(self.function().with_decoded(runs, words, disassembly)));
    }

    /// `kept` has the lines of its listing.
    pub fn drop_other_functions(&self, paste: &Paste, kept: &mut FixedBitSet) {
        cutting::drop_other_functions(&self.listing, self.index, paste, kept);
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
