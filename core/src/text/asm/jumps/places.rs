//! The addresses of a function's instructions and labels, and the constants that are made from them.
//!
//! Where the text shows no encodings, addresses are estimates. A distance between labels is right all the same, since it is
//! measured and followed by the same estimates.

use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::super::blocks::Body;
use super::super::constant::symbolic;
use super::super::expression::{is_symbol_char, symbols_in};
use super::super::statement::Kind;
use crate::ir::{Instr, Operand};

/// Where an instruction's literal starts.
const LITERAL: i64 = 4;

pub struct Places<'a> {
    pub body: &'a Body<'a>,
    /// The item that each label stands before.
    pub labels: FxHashMap<&'a str, usize>,
    by_address: FxHashMap<u64, usize>,
    /// The items whose length is not known, in order.
    unmeasured: Vec<usize>,
}

impl<'a> Places<'a> {
    pub fn of(body: &'a Body<'a>) -> Self {
        let is_unmeasured = |&at: &usize| match body.items[at].statement.kind {
            Kind::Instruction(encoding) | Kind::Data(encoding) | Kind::Undecoded(encoding) => {
                encoding.bytes.is_none() && body.program[body.items[at].id].is_opaque()
            }
            Kind::Definition | Kind::Alignment { .. } => false,
            _ => true,
        };
        Self {
            body,
            labels: body.labels.iter().map(|&(label, at)| (&*label.text, at)).collect(),
            by_address: body.items.iter().map(|item| item.address).zip(0..).collect(),
            unmeasured: (0..body.items.len()).filter(is_unmeasured).collect(),
        }
    }

    pub fn instr(&self, item: usize) -> &'a Instr {
        &self.body.program[self.body.items[item].id]
    }

    /// The item that starts `bytes` after the end of `origin`.
    pub fn after(&self, origin: usize, bytes: i32) -> Option<usize> {
        self.by_address.get(&self.body.items[origin].end.wrapping_add_signed(bytes.into())).copied()
    }

    /// Whether the distance between two items can be told as a number.
    pub fn is_measured(&self, a: usize, b: usize) -> bool {
        let rank = |item: usize| self.unmeasured.partition_point(|&at| at < item);
        rank(a) == rank(b)
    }

    fn address(&self, label: &str) -> Option<u64> {
        Some(self.body.items.get(*self.labels.get(label)?)?.address)
    }

    /// Whether `expression` has a label of `item`.
    pub fn names(&self, expression: &str, item: usize) -> bool {
        symbols_in(expression).any(|name| self.address(name) == Some(self.body.items[item].address))
    }

    pub fn constant(&self, item: usize, operand: &Operand) -> Option<i32> {
        let Some(expression) = symbolic(operand) else { return operand.constant_bits(4).map(|bits| bits as i32) };
        let value = self.evaluate(item, expression, 0, 0)?;
        // An assembler turns what is no difference of two places into a distance from the literal.
        let is_address = self.evaluate(item, expression, 4, 4)? != value;
        let literal = self.body.items[item].address.cast_signed().wrapping_add(LITERAL);
        Some(if is_address { value.wrapping_sub(literal) } else { value } as i32)
    }

    /// Whether the value of `expression` depends on where its own instruction stands.
    pub fn counts_from_itself(&self, item: usize, expression: &str) -> bool {
        self.evaluate(item, expression, 4, 0) != self.evaluate(item, expression, 0, 0)
    }

    /// With all labels moved by one amount, and `.` by another.
    fn evaluate(&self, item: usize, expression: &str, labels_moved: u64, dot_moved: u64) -> Option<i64> {
        let here = &self.body.items[item];
        let mut plain = String::new();
        let bare =
            ["@rel32@lo", "@rel32", "@rel64"].iter().fold(expression.to_owned(), |text, mark| text.replace(mark, ""));
        for chunk in bare.split_inclusive(|c| !is_symbol_char(c)) {
            let word = chunk.trim_end_matches(|c| !is_symbol_char(c));
            let dot = (word == ".").then(|| here.address.wrapping_add(dot_moved));
            match dot.or_else(|| Some(self.address(word)?.wrapping_add(labels_moved))) {
                Some(address) => _ = write!(plain, "{address}{}", &chunk[word.len()..]),
                None => plain += chunk,
            }
        }
        self.body.function.scope(here.statement).evaluate(&plain).ok()
    }
}
