//! Disassembles the machine words that a listing gives as numbers.

use std::fmt::{Display, Write};

use wavelens::encoded::Words;
use wavelens::{Document, Options};

use super::workshop::{Trouble, Workshop};
use crate::report;

/// What cannot be decoded stays as it is, and makes the verdict incomplete. A note says why.
pub fn decode_words(document: &mut Document, options: &Options, file: &str) {
    let note =
        |why: &dyn Display| report::message("note", format_args!("{file}: its machine words are not decoded: {why}"));
    let (batches, lacks_gpu) = document.words(options);
    if lacks_gpu {
        note(&"nothing names the GPU; give --gpu");
    }
    for words in batches {
        match disassemble(&words) {
            Ok(disassembly) => document.decode(&words, &disassembly),
            Err(trouble) => note(&trouble),
        }
    }
}

/// They go through an object file, since only `llvm-objdump` says where each instruction starts and which words it skips.
fn disassemble(words: &Words) -> Result<String, Trouble> {
    let (workshop, mut source) = (Workshop::new()?, String::new());
    for word in &words.words {
        _ = writeln!(source, ".long {word:#x}");
    }
    std::fs::write(workshop.path("words.s"), source)?;
    let gpu = format!("--mcpu={}", words.gpu);
    workshop.run("llvm-mc", &["-triple=amdgcn-amd-amdhsa", &gpu, "-filetype=obj", "words.s", "-o", "words.o"])?;
    let features = words.needs_wave64_flag.then_some("--mattr=+wavefrontsize64");
    let arguments: Vec<&str> = ["-d", "--disassemble-zeroes", &gpu, "words.o"].into_iter().chain(features).collect();
    workshop.run("llvm-objdump", &arguments)
}
