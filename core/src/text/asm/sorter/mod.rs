//! Sorts the lines of a listing into statements.
//!
//! Each line loses its comments and becomes a label, an instruction, a gap or prose. The macro language goes to the
//! `Expander`, whose lines come back here, and other directives go to `Directives`.

mod kinds;

use super::debug_lines::DebugLines;
use super::directive::{self, Directives, ForPreprocessor};
use super::expression::Moment;
use super::files;
use super::macros::{Expander, Kept, Next, Step};
use super::predefined::Predefined;
use super::sections::Sections;
use super::statement::{self, Kind, Statement, first_word};
use super::{Allowance, mnemonic};
use crate::error::Error;
use crate::limits;
use crate::target::Processor;
use crate::text::words::{ByteSet, Cut, is_sentence};
use crate::text::{Line, dialect, remarks};

/// A line with none of these can be neither an assignment nor a row of dots, and names no predefined symbol.
const SUSPICIOUS: ByteSet = ByteSet::of("=.").or_not_ascii();

#[derive(Default)]
pub(super) struct Sorter {
    pub statements: Vec<Statement>,
    /// In the assembler's order. It has the unexpanded directives too, since they may decide which definitions count.
    pub definitions: Vec<Statement>,
    /// The assignments that give a name to a place or to another name.
    pub aliases: Vec<Statement>,
    /// The data of sections that hold no code, as `Tables::gather` takes it.
    pub stored: Vec<Statement>,
    /// When each `.size` was read, which ends a function.
    pub sizes: Vec<Moment>,
    pub directives: Directives,
    pub expander: Expander,
    pub allowance: Allowance,
    pub sections: Sections,
    predefined: Predefined,
    debug_lines: DebugLines,
    /// The start of a `/*` comment that has not ended yet.
    comment: Option<Statement>,
    /// After RADV's `/* constant data */`.
    in_data: bool,
    /// After a label as `llvm-objdump` prints it.
    in_disassembly: bool,
    /// After a line for the C preprocessor.
    is_preprocessed: bool,
    in_debug_section: bool,
    /// After `.end`.
    has_ended: bool,
    /// The statement of inline assembly that is open, and how many there have been.
    inline_asm: Option<u32>,
    inline_statements: u32,
    /// The length of the last instruction, which `(then repeated N times)` copies.
    repeatable_bytes: usize,
}

impl Sorter {
    pub fn sort<'a>(
        lines: impl Iterator<Item = Line<'a>> + Clone,
        gpu: Option<Processor>,
        allowance: Allowance,
    ) -> Result<Self, Error> {
        let is_own = |line: &Line| files::heading(line.text).is_none();
        let appended = lines.clone().skip_while(|&line| !files::is_appended(line));
        let appended: Vec<Line> = appended.collect();
        let statements = Vec::with_capacity(lines.size_hint().0.min(limits::INSTRUCTIONS));
        let expander = Expander::new(&mut appended.iter().copied());
        let mut sorter = Self { statements, allowance, expander, ..Self::default() };
        sorter.predefined.chosen = gpu;
        for line in &appended {
            if let Some(assignment) = line.text.strip_prefix(files::DEFSYM) {
                sorter.line(line.narrowed(assignment));
            }
        }
        for line in lines.take_while(is_own) {
            sorter.line(line);
            sorter.expand()?;
        }
        while let Some(Next::Remark(line, step)) = sorter.expander.unended().filter(|_| !sorter.has_ended) {
            sorter.step(line.line(), step);
            sorter.expand()?;
        }
        // A comment that never ends may have swallowed code.
        sorter.statements.extend(sorter.comment.take());
        Ok(sorter)
    }

    /// Reads all that the last line stands for.
    fn expand(&mut self) -> Result<(), Error> {
        loop {
            self.allowance.admit()?;
            self.admit_names()?;
            match self.expander.next().filter(|_| !self.has_ended) {
                Some(Next::Line(line)) => {
                    self.allowance.spend_on_expansion(line.text.len().max(std::mem::take(&mut self.expander.unpaid)));
                    self.line(line.line());
                }
                Some(Next::Remark(line, step)) => {
                    self.allowance.spend_on_expansion(limits::LINE_BYTES);
                    self.step(line.line(), step);
                }
                None => return Ok(()),
            }
        }
    }

    /// A name takes several times the memory of an instruction.
    fn admit_names(&self) -> Result<(), Error> {
        let Directives { symbols, kernels, .. } = &self.directives;
        let places = kernels.len() + self.sections.count() + self.debug_lines.file_count();
        if symbols.count() + places + self.expander.names > limits::NAMES {
            let what = "symbols, sections, kernels, source files, macros and parameters";
            return Err(Error::new(format!("the assembly defines more than the limit of {} {what}", limits::NAMES)));
        }
        Ok(())
    }

    fn statement(&self, line: Line, text: &str, kind: Kind) -> Statement {
        Statement {
            encoded: None,
            number: line.number,
            offset: line.narrowed(text).offset,
            text: text.into(),
            kind,
            moment: self.directives.symbols.moment(),
            inline_asm: self.inline_asm,
            expansion: self.expander.expansion(),
            source: self.debug_lines.current.clone(),
        }
    }

    /// `text` is a slice of the line.
    fn push(&mut self, line: Line, text: &str, kind: Kind) {
        if !matches!(
            kind,
            Kind::Repeat(..=limits::REPEATS) | Kind::Label | Kind::Entry | Kind::BlockComment | Kind::Prose
        ) {
            self.repeatable_bytes = text.len();
        }
        let statement = self.statement(line, text, kind);
        let copies = statement.copies();
        self.allowance.spend(1 + copies, text.len() + copies * self.repeatable_bytes + statement.excess_of_origin());
        self.statements.push(statement);
        if kind == Kind::Unexpanded {
            self.allowance.spend(1, text.len());
            self.definitions.push(self.statement(line, text, kind));
        }
    }

    fn store(&mut self, line: Line, text: &str, kind: Kind) {
        // Debugging information is often most of a file, and no code names it.
        if !self.in_debug_section {
            self.allowance.spend(self.expander.is_expanding().into(), 0);
            self.stored.push(self.statement(line, text, kind));
        }
    }

    /// `directive` has just changed the section.
    fn note_section(&mut self, line: Line, directive: &str) {
        self.in_debug_section = false;
        self.store(line, if self.sections.is_in_data() { directive } else { &directive[..0] }, Kind::Definition);
        self.in_debug_section = directive.holds(".debug_");
    }

    fn define(&mut self, line: Line, text: &str) {
        self.allowance.spend(1, text.len());
        self.definitions.push(self.statement(line, text, Kind::Definition));
    }

    /// `line` has only its code.
    fn step(&mut self, line: Line, step: Step) {
        match step {
            Step::Done => {}
            Step::Defines(lines) => lines.iter().for_each(|kept: &Kept| self.define(kept.line(), &kept.text)),
            Step::Undecided(text) => self.push(line, &text, Kind::Unexpanded),
            Step::DoubtfulUse => self.push(line, line.text, Kind::MacroUse),
            Step::Refused(complaint) => {
                self.allowance.spend(0, complaint.len());
                self.push(line, line.text, Kind::Refused(self.expander.outcome.complaints.len()));
                self.expander.outcome.complaints.push(complaint);
            }
            Step::End => self.has_ended = true,
        }
    }

    /// Whether `comment` counts as a line for the C preprocessor. After one such line, the doubtful ones do too.
    fn note_preprocessor_line(&mut self, line: Line, comment: &str) -> bool {
        match directive::for_preprocessor(comment) {
            ForPreprocessor::No => return false,
            ForPreprocessor::Surely => self.is_preprocessed = true,
            ForPreprocessor::Perhaps if self.is_preprocessed => {}
            // Kept for the output in case a later `# endif` pairs with it. If it is only a comment, that does no harm.
            ForPreprocessor::Perhaps => self.define(line, comment),
        }
        let (words, open) = (comment[1..].trim_start(), &mut self.expander.unsure_stretches);
        if self.is_preprocessed {
            *open = (*open + usize::from(words.starts_with("if"))).saturating_sub(words.starts_with("endif").into());
            self.expander.lacks_text |= words.starts_with("include");
        }
        self.is_preprocessed
    }

    #[inline(never)] // A call per line lets a browser optimise it midway through the text.
    fn line(&mut self, line: Line) {
        let mut text = line.text;
        if text.is_empty() || self.has_ended {
            return;
        }
        if self.comment.is_some() {
            let Some((_, rest)) = text.cut("*/") else { return };
            text = rest.trim_start();
        }
        let (code, before, after) = statement::without_comments(text);
        if let Some(blanked) = statement::with_comments_blanked(text, after) {
            self.comment = None;
            return self.line(Line { text: &blanked, ..line.narrowed(text) }.narrowed(blanked.trim_start()));
        }
        let stays_open = statement::leaves_comment_open(after);
        self.comment = stays_open.then(|| self.statement(line, after, Kind::OpenComment));
        if self.expander.is_recording() {
            let is_mark = code.is_empty() && !stays_open && (text.holds("#") || remarks::is_elision(text));
            if is_mark || !code.is_empty() {
                let line = line.narrowed(if is_mark { text } else { code });
                let step = self.expander.record(line);
                self.step(line, step);
            }
            return;
        }
        let is_suspicious = SUSPICIOUS.is_in(code);
        if is_suspicious {
            self.predefined.supply(code, &self.statements, &mut self.directives, &mut self.expander.outcome);
        }
        self.directives.symbols.advance();
        if code.is_empty() && self.note_preprocessor_line(line, after) && !self.directives.is_in_stretch() {
            return self.push(line, after, Kind::Unexpanded);
        }
        if self.expander.is_skipping() {
            self.offer(line.narrowed(code));
            return;
        }
        self.expander.count(line.number);
        // No stretch holds instructions, so one of those means that the closing directive is missing.
        if self.directives.is_in_stretch() && dialect::starts_code(code) {
            self.directives.end_stretch();
        }
        if self.directives.is_in_stretch() {
            self.directives.take(line, code);
            return;
        }
        let is_use = self.expander.starts_with_macro(code);
        let code = if is_use { code } else { statement::without_remark(code, self.directives.symbols.now()) };
        // Nearly every line is an instruction and nothing else.
        let word = first_word(code).0;
        let is_plain = !is_suspicious || code.is_ascii() && !code.holds("=") && !code.holds("..");
        if is_plain && !is_use && word.holds("_") && mnemonic::is_mnemonic(word) && !is_sentence(code) {
            return self.push(line, code, Kind::Instruction(statement::encoding(before, after)));
        }
        if remarks::is_elision(text) {
            self.push(line, text, Kind::Gap);
        } else if code.is_empty() {
            self.in_data |= before == " constant data ";
            self.comment_line(line, after);
        } else if !is_use && (statement::is_banner(code) || remarks::is_caption(code)) {
            self.directives.take(line, code);
        } else {
            let code = self.labels(line, code);
            if !(code.is_empty() || self.in_data && code.starts_with('[')) {
                self.code(line, code, after, statement::encoding(before, after));
            }
        }
    }
}
