//! What the command needs in order to have machine code decoded by LLVM's tools. The library itself runs nothing.

use super::{Document, Options};
use crate::target::Gpu;
pub use crate::text::Container;
use crate::text::asm::{self, Disassembly, Run};

/// All the words of a text that are for one target.
pub struct Words {
    /// LLVM's name.
    pub gpu: &'static str,
    pub needs_wave64_flag: bool,
    pub words: Vec<u32>,
    /// Each shader that has some, and where they are.
    runs: Vec<(usize, Vec<Run>)>,
}

/// Whether two names, of Mesa's or LLVM's, stand for one chip.
pub fn is_same_gpu(a: &str, b: &str) -> bool {
    Gpu::named(a).is_some_and(|gpu| Gpu::named(b) == Some(gpu))
}

impl Document {
    /// The words that the text gives as numbers, and whether any are left out because no GPU is named. On another GPU they
    /// would be other instructions, so they are never decoded on a guess.
    #[doc(hidden)]
    pub fn words(&self, options: &Options) -> (Vec<Words>, bool) {
        let (mut batches, mut lacks_gpu) = (Vec::<Words>::new(), false);
        for (shader, source) in self.sources().filter(|(_, source)| source.function().has_words()) {
            let Ok(subject) = self.subject(shader, options) else { continue };
            // In a what-if, they are still those of the text's own GPU.
            let own = subject.named_gpu.filter(|gpu| gpu.generation != subject.target.generation());
            let (gpu, wave) = (own.unwrap_or(subject.target.gpu), subject.target.wave);
            if subject.named_gpu.is_none() && options.gpu().is_none() {
                lacks_gpu = true;
                continue;
            }
            let (gpu, needs_wave64_flag) = (gpu.llvm_name, asm::needs_wave64_flag(gpu, wave));
            let place =
                batches.iter().position(|batch| (batch.gpu, batch.needs_wave64_flag) == (gpu, needs_wave64_flag));
            let place = place.unwrap_or_else(|| {
                batches.push(Words { gpu, needs_wave64_flag, words: Vec::new(), runs: Vec::new() });
                batches.len() - 1
            });
            let batch = &mut batches[place];
            batch.runs.push((shader, source.function().gather_words(&mut batch.words)));
        }
        batches.retain(|batch| batch.runs.iter().any(|(_, runs)| !runs.is_empty()));
        (batches, lacks_gpu)
    }

    /// Puts instructions in place of `words`. `disassembly` is what `llvm-objdump -d` prints for them, from address 0.
    #[doc(hidden)]
    pub fn decode(&mut self, words: &Words, disassembly: &str) {
        let disassembly = Disassembly::read(disassembly);
        for (shader, runs) in &words.runs {
            self.source_mut(*shader).into_iter().for_each(|source| source.decode(runs, &words.words, &disassembly));
        }
    }
}
