//! The symbols that the assembler sets by itself. Few texts use them, so they get their values only when a line names one.

use super::directive::Directives;
use super::expression::{Scope, is_symbol_char};
use super::macros::Outcome;
use super::processor;
use super::statement::{Statement, first_word};
use crate::target::{Generation, Generic, Gpu, Processor};
use crate::text::words::Cut;

#[derive(Default)]
pub(super) struct Predefined {
    /// The GPU that the user chose, which overrules the text's.
    pub chosen: Option<Processor>,
    has_version: bool,
    /// How many statements have had their registers counted.
    counted: usize,
}

pub(super) fn is_predefined(name: &str) -> bool {
    name.starts_with(".amdgcn.") || name.starts_with(".option.")
}

impl Predefined {
    pub fn supply(&mut self, code: &str, so_far: &[Statement], directives: &mut Directives, outcome: &mut Outcome) {
        let asks_for_version = code.holds(".amdgcn.gfx_generation_") || code.holds(".option.machine_version_");
        if asks_for_version && !std::mem::replace(&mut self.has_version, true) {
            self.supply_version(directives, outcome);
        }
        if code.holds(".amdgcn.next_free_") {
            let fresh = &so_far[std::mem::replace(&mut self.counted, so_far.len())..];
            for (name, file) in [(".amdgcn.next_free_vgpr", 'v'), (".amdgcn.next_free_sgpr", 's')] {
                let symbols = &mut directives.symbols;
                let code = fresh.iter().filter(|statement| statement.mnemonic().is_some());
                let used = code.filter_map(|it| highest(file, first_word(&it.text).1, symbols.at(it.moment))).max();
                let free = used.map_or(0, |last| last.saturating_add(1)).max(symbols.now().value(name).unwrap_or(0));
                symbols.set(name, &free.to_string(), true);
            }
        }
    }

    fn supply_version(&self, directives: &mut Directives, outcome: &mut Outcome) {
        let name = directives.processor.name().map(|name| name.value).unwrap_or_default();
        let named = self.chosen.map(|chosen| chosen.gpu).or(processor::gpu(&name));
        let gpu = named.unwrap_or(Gpu::typical(Generation::Gfx10_3));
        // Code for a generic target is assembled once, whichever of its chips it runs on.
        let covers = Generic::named(&name).is_some_and(|generic| generic.members.contains(&gpu.name));
        let stated = Processor::named(&name).filter(|stated| covers || stated.gpu == gpu);
        let chosen = self.chosen.and_then(|chosen| chosen.own_version);
        let own = chosen.or(stated.and_then(|stated| stated.own_version));
        let (major, minor, stepping) = own.or(processor::version(gpu.llvm_name)).unwrap_or_default();
        (outcome.gpu, outcome.gpu_is_guess) = (Some(Processor { gpu, own_version: chosen }), named.is_none());
        let is_hsa = directives.header.as_ref().is_some_and(|header| header.holds("amdhsa"));
        for (new, old, value) in
            [("number", "major", major), ("minor", "minor", minor), ("stepping", "stepping", stepping)]
        {
            directives.symbols.set(&format!(".amdgcn.gfx_generation_{new}"), &value.to_string(), true);
            if !is_hsa {
                directives.symbols.set(&format!(".option.machine_version_{old}"), &value.to_string(), true);
            }
        }
    }
}

/// The highest register of a file that `operands` name.
fn highest(file: char, operands: &str, scope: Scope) -> Option<i64> {
    let starts = operands.match_indices(file).filter(|&(at, _)| !operands[..at].ends_with(is_symbol_char));
    let numbers = starts.filter_map(|(at, _)| match operands[at + 1..].strip_prefix('[') {
        Some(range) => {
            let (first, rest) = scope.leading(range).ok()?;
            rest.strip_prefix(':').map_or(Some(first), |last| Some(scope.leading(last).ok()?.0))
        }
        None => operands[at + 1..].split(|c| !is_symbol_char(c) || c == '.').next()?.parse().ok(),
    });
    numbers.max()
}
