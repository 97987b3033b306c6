//! Sorts the lines of a listing into statements, and splits them into functions.
//!
//! Each line loses its comments and becomes a label, an instruction, a gap or prose. Directives go to `Directives`, and
//! a `.rept` is written out. A label then starts a function if a directive says so, or if no code runs or jumps into it.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::directive::{self, Directives, ForPreprocessor};
use super::jumps::{Certainty, labels_jumped_to};
use super::statement::{self, Encoding, Kind, Statement, first_word};
use super::{Allowance, Function, doubts, instruction, mnemonic};
use crate::error::Error;
use crate::limits;
use crate::sorting::Arrange;
use crate::text::words::{ByteSet, Cut, is_sentence};
use crate::text::{Line, dialect, remarks};

/// A line with none of these can be neither an assignment nor a row of dots.
const SUSPICIOUS: ByteSet = ByteSet::of("=.").or_not_ascii();

#[derive(Debug, Default)]
pub struct Listing {
    statements: Vec<Statement>,
    /// By line. It has the unexpanded directives too, since they may decide which definitions count.
    definitions: Vec<Statement>,
    directives: Directives,
    functions: Vec<Range<usize>>,
    /// The start of a `/*` comment that has not ended yet.
    comment: Option<Statement>,
    /// After RADV's `/* constant data */`.
    in_data: bool,
    /// After a line for the C preprocessor.
    is_preprocessed: bool,
    /// In a section that holds no code.
    outside_code: bool,
    /// For each open `.rept`: the directive, where its body starts and, if that is known, how many times it stands.
    repeated: Vec<(Statement, usize, Option<usize>)>,
    /// The line that opened the stretch of directives last entered.
    opened: Option<Statement>,
    /// The statement of inline assembly that is open, and how many there have been.
    inline_asm: Option<u32>,
    inline_statements: u32,
    allowance: Allowance,
    /// The length of the last instruction, which `(then repeated N times)` copies.
    repeatable_bytes: usize,
}

impl Listing {
    /// All the listings of one text share an `allowance`.
    pub fn new<'a>(lines: impl IntoIterator<Item = Line<'a>>, allowance: &mut Allowance) -> Result<Self, Error> {
        let lines = lines.into_iter();
        let statements = Vec::with_capacity(lines.size_hint().0.min(limits::INSTRUCTIONS));
        let mut listing = Self { statements, allowance: *allowance, ..Self::default() };
        for line in lines {
            listing.line(line);
            listing.allowance.admit()?;
        }
        *allowance = listing.allowance;
        // A macro or comment that never ends may have swallowed code.
        let swallows = listing.directives.closer() == Some(".endm");
        listing.statements.extend(listing.opened.take().filter(|_| swallows).or(listing.comment.take()));
        listing.statements.extend(listing.repeated.pop().map(|(unended, ..)| unended));
        listing.statements.pop_if(|last| &*last.text == ".end");
        doubts::settle(&mut listing.statements, &listing.directives);
        listing.definitions.arrange_by_key(|definition| definition.number);
        listing.split();
        Ok(listing)
    }

    /// For a listing that is known to be of one shader, whatever its labels suggest.
    pub fn unsplit(mut self) -> Self {
        self.functions.truncate(1);
        self.functions.iter_mut().for_each(|whole| *whole = 0..self.statements.len());
        self
    }

    /// Only those that hold code are counted.
    pub fn function_count(&self) -> usize {
        self.functions.len()
    }

    pub fn function(&self, index: usize) -> Function<'_> {
        let statements = &self.statements[self.functions[index].clone()];
        Function { directives: &self.directives, all_definitions: &self.definitions, statements }
    }

    fn push(&mut self, line: Line, text: &str, kind: Kind) {
        let copies = match kind {
            Kind::Repeat(count) if count <= limits::REPEATS => count,
            Kind::Label | Kind::Entry | Kind::BlockComment | Kind::Prose => 0,
            _ => {
                self.repeatable_bytes = text.len();
                0
            }
        };
        self.allowance.spend(1, text.len() + copies * self.repeatable_bytes);
        self.statements.push(Statement { inline_asm: self.inline_asm, ..Statement::new(line, text, kind) });
        if kind == Kind::Unexpanded {
            self.definitions.push(Statement::new(line, text, kind));
        }
    }

    fn define(&mut self, line: Line, text: &str) {
        self.allowance.spend(1, text.len());
        self.definitions.push(Statement::new(line, text, Kind::Definition));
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
        self.is_preprocessed
    }

    #[inline(never)] // A call per line lets a browser optimise it midway through the text.
    fn line(&mut self, line: Line) {
        let mut text = line.text;
        if self.comment.is_some() {
            let Some((_, rest)) = text.cut("*/") else { return };
            text = rest.trim_start();
        }
        let (mut code, before, after) = statement::without_comments(text);
        if let Some(blanked) = statement::with_comments_blanked(text, after) {
            self.comment = None;
            return self.line(Line { text: &blanked, ..line.narrowed(text) }.narrowed(blanked.trim_start()));
        }
        let stays_open = after.starts_with("/*") && !after.holds("*/");
        self.comment = stays_open.then(|| Statement::new(line, after, Kind::Gap));
        // Only a macro holds instructions, so one in any other stretch means that its closing directive is missing.
        if self.directives.closer().is_some_and(|closer| closer != ".endm") && dialect::starts_code(code) {
            self.directives.end_stretch();
        }
        let preprocessed = (code.is_empty() && self.note_preprocessor_line(line, after)).then_some(after);
        if let Some(closer) = self.directives.closer() {
            if closer == ".endm" && (preprocessed.is_some() || !code.is_empty()) {
                self.define(line, preprocessed.unwrap_or(code));
            }
            self.directives.take(line, code);
            return;
        }
        // Nearly every line is an instruction and nothing else.
        let word = first_word(code).0;
        let is_plain = !SUSPICIOUS.is_in(code) || code.is_ascii() && !code.holds("=") && !code.holds("..");
        if self.directives.macros.contains(word) {
            return self.push(line, code, Kind::MacroUse);
        }
        if is_plain && word.holds("_") && mnemonic::is_mnemonic(word) && !is_sentence(code) {
            return self.push(line, code, Kind::Instruction(statement::encoding(before, after)));
        }
        if let Some(directive) = preprocessed {
            return self.push(line, directive, Kind::Unexpanded);
        }
        if remarks::is_elision(text) {
            return self.push(line, text, Kind::Gap);
        }
        if code.is_empty() {
            self.in_data |= before == " constant data ";
            self.directives.take_comment(line);
            match after.trim_start_matches([';', '/', ' ']) {
                "#ASMSTART" => {
                    self.inline_asm = Some(self.inline_statements);
                    self.inline_statements += 1;
                }
                "#ASMEND" => self.inline_asm = None,
                _ => {}
            }
            if let Some(name) = after.strip_prefix("; ").filter(|comment| comment.starts_with("%bb.")) {
                self.push(line, name.split(':').next().unwrap_or(name), Kind::BlockComment);
            }
            return;
        }
        if statement::is_banner(code) || remarks::is_caption(code) {
            self.directives.take(line, code);
            return;
        }
        // A word and a colon are a label only if code or nothing follows, unlike in `Note: see below`.
        let is_code = |rest: &str| {
            let is_macro = self.directives.macros.contains(first_word(rest).0);
            rest.is_empty() || rest.starts_with('.') || is_macro || instruction::looks_like_one(rest)
        };
        if let Some((name, kind, rest)) = statement::label(code).filter(|&(.., rest)| is_code(rest)) {
            self.in_data = false;
            self.push(line, name, kind);
            code = rest;
        }
        if code.holds(": ") {
            code = remarks::after_message(code).unwrap_or(code);
        }
        if !(code.is_empty() || self.in_data && code.starts_with('[')) {
            self.code(line, code, statement::encoding(before, after));
        }
    }

    fn code(&mut self, line: Line, code: &str, encoding: Encoding) {
        let (word, rest) = first_word(code);
        let count = || self.directives.symbols.at(line.number).evaluate(rest).ok()?.try_into().ok();
        let kind = match word {
            "shader" if !rest.is_empty() && !rest.contains(' ') => return self.push(line, rest, Kind::Entry),
            _ if self.directives.macros.contains(word) => Kind::MacroUse,
            _ if self.outside_code && directive::emits_data(word) => return,
            _ if directive::emits_data(word) => Kind::Data(encoding),
            ".rept" | ".rep" | ".irp" | ".irpc" => {
                let count = count().filter(|_| word.starts_with(".rep"));
                let opener = Statement::new(line, code, Kind::Unexpanded);
                self.repeated.push((opener, self.statements.len(), count));
                if count.is_some() {
                    return;
                }
                Kind::Unexpanded
            }
            ".endr" => return self.repeat(line),
            ".include" | ".else" | ".elseif" | ".endif" | ".end" => Kind::Unexpanded,
            _ if word.starts_with(".if") => Kind::Unexpanded,
            _ if statement::is_undecoded(code) => Kind::Undecoded(encoding),
            _ if self.directives.take(line, code) => {
                self.opened = self.directives.closer().map(|_| Statement::new(line, code, Kind::Unexpanded));
                if directive::defines(code) {
                    self.define(line, code);
                }
                self.outside_code = directive::enters_data(word, rest).unwrap_or(self.outside_code);
                if self.outside_code || !directive::is_unknown(code) {
                    return;
                }
                Kind::Prose
            }
            _ if !instruction::looks_like_one(code) => statement::repeats(code).map_or(Kind::Prose, Kind::Repeat),
            _ if remarks::trails_off(code) => Kind::Gap,
            _ => Kind::Instruction(encoding),
        };
        self.push(line, code, kind);
    }

    /// Writes out the body of the `.rept` that ends here.
    fn repeat(&mut self, line: Line) {
        let Some((opener, start, count)) = self.repeated.pop() else { return };
        let Some(count) = count else { return self.push(line, line.text, Kind::Unexpanded) };
        let body = start..self.statements.len();
        let total = body.len().saturating_mul(count).saturating_add(start);
        // A symbol that is set in the body has another value in each copy.
        let counts_along = self.directives.symbols.last_line() > opener.number;
        if count > limits::REPEATS || total > limits::INSTRUCTIONS {
            self.push(line, line.text, Kind::Repeat(usize::MAX));
        } else if counts_along {
            self.definitions.push(Statement { kind: Kind::Definition, ..opener });
            self.push(line, line.text, Kind::Unexpanded);
        } else if self.may_copy(body.clone(), count.saturating_sub(1)) {
            (1..count).for_each(|_| self.statements.extend_from_within(body.clone()));
            self.statements.truncate(total);
        }
    }

    fn may_copy(&mut self, body: Range<usize>, copies: usize) -> bool {
        // Many `.rept 1` around one body must not each add up its length.
        let statements = if copies == 0 { &[] } else { &self.statements[body] };
        let longest = statements.iter().map(|statement| statement.text.len()).fold(self.repeatable_bytes, usize::max);
        let bytes = |statement: &Statement| match statement.kind {
            Kind::Repeat(count) if count <= limits::REPEATS => count * longest,
            _ => statement.text.len(),
        };
        let bytes = statements.iter().map(bytes).fold(0, usize::saturating_add);
        self.allowance.spend(statements.len() * copies, bytes.saturating_mul(copies))
    }

    fn split(&mut self) {
        let named = labels_jumped_to(&self.statements, Certainty::Maybe);
        let (mut start, mut has_code, mut ended) = (0, false, true);
        let mut runs_on = false;
        let mut labels = FxHashSet::default();
        for (index, statement) in self.statements.iter().enumerate() {
            let name = &*statement.text;
            let starts = match statement.kind {
                // A disassembler marks every label that has a symbol, also one inside a function.
                Kind::Entry => !has_code || labels.contains(name) || !(runs_on || named.contains(name)),
                Kind::Label if self.directives.functions.contains(name) => true,
                // Only another listing can use a label again.
                Kind::Label if labels.contains(name) => !name.starts_with(|c: char| c.is_ascii_digit()),
                Kind::Label => ended && has_code && !statement::is_local(name) && !named.contains(name),
                _ => false,
            };
            if starts {
                // What stands between functions is reported with the next.
                if has_code {
                    self.functions.push(std::mem::replace(&mut start, index)..index);
                }
                (has_code, labels) = (false, FxHashSet::default());
            }
            labels.extend(matches!(statement.kind, Kind::Label | Kind::Entry).then_some(name));
            if statement.is_code() && !(has_code && statement.is_padding()) {
                (has_code, ended) = (true, statement.ends_function());
                let is_placed = matches!(statement.kind, Kind::Instruction(Encoding { address: Some(_), .. }));
                runs_on = is_placed && statement.falls_through();
            }
        }
        let rest = start..self.statements.len();
        let may_hide_code = self.statements[rest.clone()].iter().any(|last| last.kind == Kind::Unexpanded);
        match self.functions.last_mut() {
            _ if has_code => self.functions.push(rest),
            Some(last) if may_hide_code => last.end = rest.end,
            _ => {}
        }
    }
}
