//! The fuzz targets, in one binary. `./dev fuzz` builds it, and names the target in `WAVELENS_FUZZ`.
#![no_main]

mod code;
mod findings;
mod mutate;
mod saved;
mod views;

use std::sync::LazyLock;

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};

/// All but `link` differ in their seeds only: the engine tells them apart, as it does for a user.
static TARGET: LazyLock<fn(&[u8])> = LazyLock::new(|| match std::env::var("WAVELENS_FUZZ").as_deref() {
    Ok("link") => saved::open,
    _ => code::explore,
});

fuzz_target!(init: findings::catch_panics(), |input: &[u8]| findings::keep_if_it_panics(input, *TARGET));

fuzz_mutator!(|buffer: &mut [u8], size: usize, most: usize, seed: u32| {
    match mutate::by_lines_and_words(&buffer[..size], seed).filter(|text| text.len() <= most.min(buffer.len())) {
        Some(text) => {
            buffer[..text.len()].copy_from_slice(text.as_bytes());
            text.len()
        }
        None => fuzzer_mutate(buffer, size, most),
    }
});
