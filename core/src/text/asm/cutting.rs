//! Takes the other functions out of a listing, and leaves all that one function may rest on: macros, symbols, data,
//! the functions that it branches to, and its descriptor and metadata.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashSet;

use super::directive::{self, ForPreprocessor};
use super::expression::symbols_in;
use super::statement::{Kind, Statement, first_word, without_comments};
use super::{Listing, is_appended};
use crate::ir::ExpansionKind;
use crate::text::{Line, Paste};

/// Each is about the symbol that it names first, and about nothing else.
const ABOUT_ONE_SYMBOL: [&str; 10] = [
    ".globl",
    ".global",
    ".weak",
    ".protected",
    ".hidden",
    ".type",
    ".size",
    ".set",
    ".addrsig_sym",
    ".amdgpu_hsa_kernel",
];

impl Statement {
    /// The index of the line without which it would not be there: its own, or the outermost use of a macro.
    fn site(&self) -> usize {
        let uses = self.expansion.iter().flat_map(|inner| inner.outwards());
        uses.filter(|outer| outer.kind == ExpansionKind::Macro).last().map_or(self.number, |outer| outer.line) as usize
            - 1
    }
}

struct Cutter<'a> {
    paste: &'a Paste,
    kept: &'a mut FixedBitSet,
    /// The lines that make the statements of the function, and those that make only other functions'.
    own: FixedBitSet,
    foreign: FixedBitSet,
    /// The lines that define macros and symbols.
    defining: FixedBitSet,
    foreign_names: FxHashSet<&'a str>,
}

pub(super) fn drop_other_functions(listing: &Listing, index: usize, paste: &Paste, kept: &mut FixedBitSet) {
    let function = listing.function(index);
    let [mut own, mut foreign, mut defining] = [(); 3].map(|()| FixedBitSet::with_capacity(paste.line_count()));
    own.extend(function.statements.iter().map(Statement::site));
    defining.extend(function.all_definitions.iter().map(|definition| definition.number as usize - 1));
    let mut foreign_names = FxHashSet::default();
    for other in (0..listing.function_count()).map(|other| listing.function(other)) {
        if other.own.iter().any(|statement| statement.is_code() && own[statement.site()]) {
            own.extend(other.own.iter().map(Statement::site));
            continue;
        }
        foreign_names.extend(other.name());
        let can_go = |it: &&Statement| match it.kind {
            Kind::Unexpanded | Kind::OpenComment => false,
            Kind::Label => !function.tables.holds(it),
            Kind::Alignment { .. } => it.expansion.is_some(),
            _ => true,
        };
        foreign.extend(other.own.iter().filter(can_go).map(Statement::site));
    }
    foreign.difference_with(&own);
    let mut cutter = Cutter { paste, kept, own, foreign, defining, foreign_names };
    cutter.drop_code();
    cutter.drop_descriptions();
    cutter.drop_idle_directives();
}

impl<'a> Cutter<'a> {
    fn lines(&self) -> Vec<(usize, Line<'a>)> {
        self.kept.ones().map(|index| (index, self.paste.line(index))).collect()
    }

    /// Also `.text.name`, and the `name.num_vgpr` and `name.kd` that LLVM derives from it.
    fn is_foreign_name(&self, name: &str) -> bool {
        let name = name.strip_prefix(".text.").or(name.strip_prefix(".L")).unwrap_or(name);
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        self.foreign_names.contains(name) || self.foreign_names.contains(stem)
    }

    /// The other functions, with their comments and with the directives that are only about them.
    fn drop_code(&mut self) {
        let mut is_amid_foreign = false;
        for (index, line) in self.lines() {
            is_amid_foreign = self.foreign[index] || is_amid_foreign && !self.own[index];
            let (code, _, comment) = without_comments(line.text);
            let (word, rest) = first_word(code);
            let is_about_foreign = (ABOUT_ONE_SYMBOL.contains(&word)
                || word == ".section" && rest.starts_with(".text."))
                && symbols_in(rest).next().is_some_and(|name| self.is_foreign_name(name));
            let is_remark = code.is_empty()
                && !comment.starts_with("/*")
                && !comment.contains("*/")
                && !is_appended(line)
                && matches!(directive::for_preprocessor(comment), ForPreprocessor::No);
            let is_trimming = is_remark || !self.defining[index] && (word == ".loc" || word.starts_with(".cfi_"));
            self.kept.set(index, !(self.foreign[index] || is_about_foreign || is_amid_foreign && is_trimming));
        }
    }

    /// The other kernels' descriptors and entries in the metadata, and the sections for a debugger.
    fn drop_descriptions(&mut self) {
        let lines = self.lines();
        let mut entry_column = None;
        let mut next = 0;
        while let Some(&(index, line)) = lines.get(next) {
            let rest = &lines[next + 1..];
            let until =
                |ends: &dyn Fn(Line) -> bool| rest.iter().position(|&(_, line)| ends(line)).unwrap_or(rest.len());
            let (word, operands) = first_word(without_comments(line.text).0);
            let further = match word {
                _ if self.defining[index] => None,
                ".amdhsa_kernel" if self.is_foreign_name(operands) => {
                    Some(rest.len().min(1 + until(&|line| line.text.starts_with(".end_amdhsa_kernel"))))
                }
                ".section" if operands.starts_with(".debug_") => Some(until(&|line| {
                    switches_section(line.text) || line.text.starts_with(".amdg") || is_appended(line)
                })),
                "amdhsa.kernels:" => {
                    entry_column = rest.first().map(|(_, first)| first.offset).filter(|&column| column > line.offset);
                    None
                }
                "-" if entry_column == Some(line.offset) => {
                    let length = until(&|next| next.offset <= line.offset && !next.text.is_empty());
                    let mut symbols =
                        lines[next..=next + length].iter().filter_map(|it| it.1.text.split_once(".symbol:"));
                    let is_foreign = |(_, name): (_, &str)| self.is_foreign_name(name.trim_matches([' ', '\'', '"']));
                    let goes = symbols.next().is_some_and(is_foreign);
                    next += if goes { 0 } else { length };
                    goes.then_some(length)
                }
                _ => None,
            };
            further.iter().flat_map(|&further| &lines[next..=next + further]).for_each(|it| self.kept.remove(it.0));
            next += 1 + further.unwrap_or(0);
        }
    }

    /// What is left of the other functions is changes of section, and alignment, with nothing after them.
    fn drop_idle_directives(&mut self) {
        let lines = self.lines();
        // These go back to a section, so every change counts.
        if lines.iter().any(|(_, line)| line.text.starts_with(".previous") || line.text.starts_with(".pushsection")) {
            return;
        }
        let mut is_before_switch = false;
        for (index, line) in lines.into_iter().rev().filter(|(_, line)| !line.text.is_empty()) {
            let may_go = !self.own[index] && !self.defining[index];
            let (switches, aligns) = (switches_section(line.text), directive::aligns(first_word(line.text).0));
            let goes = is_before_switch && may_go && (switches || aligns);
            self.kept.set(index, !goes);
            is_before_switch = goes || switches && may_go;
        }
    }
}

fn switches_section(text: &str) -> bool {
    let (word, rest) = first_word(text);
    directive::enters_data(word, rest).is_some()
}
