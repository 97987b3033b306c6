//! Sorts the lines that are more than a plain instruction: comments, labels, directives and prose.

use super::Sorter;
use crate::limits;
use crate::text::asm::expression::{is_reference, split_name};
use crate::text::asm::macros::Step;
use crate::text::asm::statement::{self, Encoding, Kind, first_word};
use crate::text::asm::{directive, instruction, mnemonic};
use crate::text::words::Cut;
use crate::text::{Line, remarks};

impl Sorter {
    pub(super) fn comment_line(&mut self, line: Line, comment: &str) {
        self.directives.take_comment(line);
        if self.in_disassembly {
            self.debug_lines.take_comment(comment);
        }
        match comment.trim_start_matches([';', '/', ' ']) {
            "#ASMSTART" => {
                self.inline_asm = Some(self.inline_statements);
                self.inline_statements += 1;
            }
            "#ASMEND" => self.inline_asm = None,
            name if name.starts_with("%bb.") => self.push(line, name.up_to(":"), Kind::BlockComment),
            _ => {}
        }
    }

    /// Takes the labels that `code` starts with, and returns the rest.
    pub(super) fn labels<'a>(&mut self, line: Line, code: &'a str) -> &'a str {
        let (mut labels, mut rest, mut sure) = (Vec::new(), code, (0, code));
        while let Some((name, kind, after)) = statement::label(rest) {
            labels.push((name, kind));
            rest = after;
            // A word and a colon are a label only if code or nothing follows, unlike in `Note: see below`.
            if rest.is_empty()
                || rest.starts_with('.')
                || self.expander.is_expanding()
                || self.expander.starts_with_macro(rest)
                || directive::assignment(rest).is_some()
                || instruction::looks_like_one(rest) && statement::label(rest).is_none()
            {
                sure = (labels.len(), rest);
            }
            if labels.len() == limits::LABELS_ON_A_LINE {
                break;
            }
        }
        for &(name, kind) in &labels[..sure.0] {
            (self.in_data, self.in_disassembly) = (false, self.in_disassembly || kind == Kind::Entry);
            if name.starts_with(".Lfunc_end") {
                self.debug_lines.current = None;
            }
            self.directives.symbols.add_label(name);
            self.push(line, name, kind);
        }
        sure.1
    }

    /// Returns whether the line, which has only its code, belongs to the macro language.
    pub(super) fn offer(&mut self, line: Line) -> bool {
        let step = self.expander.take(line, &self.directives.symbols);
        step.map(|step| self.step(line, step)).is_some()
    }

    fn assign(&mut self, line: Line, (name, expression): (&str, &str)) {
        let (symbols, is_sure) = (&mut self.directives.symbols, self.expander.is_sure());
        if name == "." {
            self.push(line, line.text, Kind::Data(Encoding::default()));
        } else if !is_sure || symbols.claim(name, first_word(line.text).0.eq_ignore_ascii_case(".equiv")) {
            symbols.set(name, expression, is_sure);
            self.define(line, line.text);
            if is_reference(expression.trim()) {
                self.allowance.spend(1, line.text.len());
                self.aliases.push(self.statement(line, line.text, Kind::Definition));
            }
        } else {
            self.step(line, Step::Refused(format!("`{name}` is set twice, which `.equiv` forbids")));
        }
    }

    pub(super) fn code(&mut self, line: Line, code: &str, comment: &str, encoding: Encoding) {
        if let Some(assignment) = directive::assignment(code) {
            return self.assign(line.narrowed(code), assignment);
        }
        if self.offer(line.narrowed(code)) {
            return;
        }
        let code = remarks::after_message(code).unwrap_or(code);
        let (word, rest) = first_word(code);
        let name = mnemonic::lower_case(split_name(code).0);
        let kind = match &*name {
            _ if word == "shader" && !rest.is_empty() && !rest.contains(' ') => {
                return self.push(line, rest, Kind::Entry);
            }
            ".file" => return self.debug_lines.take_file(rest),
            ".loc" => return self.debug_lines.take_location(rest, comment),
            ".size" => return self.sizes.push(self.directives.symbols.moment()),
            _ if self.sections.is_in_data() && directive::emits_data(word) => {
                return self.store(line, code, Kind::Data(encoding));
            }
            _ if self.sections.is_in_data() && directive::aligns(&name) => {
                return self.store(line, code, Kind::Alignment { bytes: 1, most: 0 });
            }
            _ if directive::emits_data(word) => Kind::Data(encoding),
            _ if directive::aligns(&name) => directive::alignment(&name, rest, self.directives.symbols.now()),
            _ if statement::is_undecoded(code) => Kind::Undecoded(encoding),
            _ if self.directives.take(line, code) => {
                self.sections.take(&name, rest, &self.directives.symbols);
                if directive::enters_data(&name, rest).is_some() || matches!(&*name, ".popsection" | ".previous") {
                    self.note_section(line, code);
                }
                match directive::is_unknown(&name) {
                    true if self.expander.lacks_text => Kind::MacroUse,
                    true if self.sections.is_in_data() => Kind::StrayUse,
                    true => Kind::Prose,
                    false => return,
                }
            }
            // A file that is not there may define any word.
            _ if self.expander.lacks_text && !name.is_empty() && !mnemonic::is_mnemonic(word) => Kind::MacroUse,
            _ if !instruction::looks_like_one(code) => statement::repeats(code).map_or(Kind::Prose, Kind::Repeat),
            _ if remarks::trails_off(code) => Kind::Gap,
            _ => Kind::Instruction(encoding),
        };
        self.push(line, code, kind);
    }
}
