//! Cuts a function's instructions into blocks, and finds the edges between them.
//!
//! A block starts at each label that an instruction names, where LLVM or ACO marks one, and after each branch. A target that is
//! given as a distance is found by the instructions' addresses and gets a label, so that it stays right when a pass adds code.

use compact_str::{CompactString, format_compact};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Function;
use super::expression::{is_name, symbols_in};
use super::statement::{Kind, Statement, first_word};
use super::tables::Table;
use super::trail::with_trail;
use crate::ir::{Block, Class, Format, Instr, InstrId, Op, Operand, Program, SpeltDistance};
use crate::sorting::Arrange;
use crate::text::{Diagnostic, Unjudged};

pub(super) struct Item<'a> {
    pub id: InstrId,
    pub statement: &'a Statement,
    /// Where it starts and ends in the binary, as far as that can be told.
    pub address: u64,
    pub end: u64,
}

/// A function's instructions before they are cut into blocks.
pub(super) struct Body<'a> {
    pub function: Function<'a>,
    /// As `Function::definitions` gives them, which takes a scan of the function.
    pub definitions: (&'a [Statement], &'a [Statement]),
    /// It has the instructions, but no blocks yet.
    pub program: Program,
    pub items: Vec<Item<'a>>,
    /// Each label, and the item that it stands before.
    pub labels: Vec<(&'a Statement, usize)>,
    /// The data that it names.
    pub tables: Vec<&'a Table>,
}

impl Body<'_> {
    /// A name for the place before an item. A line of a macro may stand for many.
    pub fn label_for(&self, at: usize) -> CompactString {
        match self.items.get(at).map(|item| item.statement) {
            Some(Statement { number, expansion: Some(_), .. } | Statement { number, encoded: Some(_), .. }) => {
                format_compact!(".Lline{number}_{at}")
            }
            statement => format_compact!(".Lline{}", statement.map_or(0, |statement| statement.number)),
        }
    }

    /// For each branch, the name of its target. A target that had only a number gets a label in `starts`.
    fn name_targets(&mut self, starts: &mut Vec<(usize, CompactString)>) -> Vec<(usize, CompactString)> {
        let mut by_address: Option<FxHashMap<u64, usize>> = None;
        let mut numbered = FxHashMap::<&str, Vec<usize>>::default();
        for &(label, at) in self.labels.iter().filter(|(label, _)| !is_name(&label.text)) {
            numbered.entry(&*label.text).or_default().push(at);
        }
        let mut targets = Vec::new();
        for index in 0..self.items.len() {
            let Item { id, statement, address, .. } = self.items[index];
            let Some(name) = statement.destination().filter(|_| names_target(&self.program[id])) else { continue };
            let scope = self.function.scope(statement);
            let target = match (scope.evaluate(name), name.split_at_checked(name.len().saturating_sub(1))) {
                (Ok(dwords), _) => {
                    self.program.instr_mut(id).spelt_distance = Some(SpeltDistance::ToBranchTarget);
                    let by_address =
                        by_address.get_or_insert_with(|| self.items.iter().map(|item| item.address).zip(0..).collect());
                    by_address.get(&address.wrapping_add_signed(4 + i64::from(dwords as i16) * 4)).copied()
                }
                // `1b` and `1f` are the nearest `1:` backwards and forwards.
                (_, Some((number, way @ ("b" | "f")))) => numbered.get(number).and_then(|places| {
                    let ahead = places.partition_point(|&at| at <= index);
                    places.get(ahead.checked_sub(usize::from(way == "b"))?).copied()
                }),
                _ => None,
            };
            let label = target.map_or(name.into(), |at| self.label_for(at));
            if let Some(at) = target {
                let head = &statement.text[..statement.text.len() - name.len()];
                starts.push((at, label.clone()));
                self.program.instr_mut(id).written = Some([head, &label].concat().into());
            }
            targets.push((index, label));
        }
        targets
    }

    /// Where each block starts, and its label. Several labels in one place give empty blocks.
    fn block_starts(
        &self,
        mut starts: Vec<(usize, CompactString)>,
        targets: &[(usize, CompactString)],
    ) -> Vec<(usize, CompactString)> {
        let may_name_label = |item: &&Item| {
            let instr = &self.program[item.id];
            let operands = &instr.operands;
            let has_room = operands.is_empty() || names_target(instr) || operands.iter().any(Operand::is_constant);
            has_room && instr.class() != Class::Waitcnt
        };
        let may_have_idle_labels = !starts.is_empty() || self.labels.iter().any(|(label, _)| !is_acos(&label.text));
        let texts = self
            .items
            .iter()
            .filter(|item| may_have_idle_labels && may_name_label(item))
            .map(|item| first_word(&item.statement.text).1);
        let mut used: FxHashSet<&str> = texts.flat_map(symbols_in).collect();
        used.extend(self.function.name());
        let definitions = self.definitions;
        used.extend(definitions.0.iter().chain(definitions.1).flat_map(|definition| symbols_in(&definition.text)));
        used.extend(self.tables.iter().flat_map(|table| &table.lines).flat_map(|line| symbols_in(&line.text)));
        used.extend(self.labels.iter().map(|(label, _)| &*label.text).filter(|name| is_acos(name)));
        let is_needed =
            |label: &&(&Statement, usize)| label.0.kind != Kind::BlockComment && used.contains(&*label.0.text);
        starts.arrange();
        starts.dedup();
        starts.retain(|(_, label)| !used.contains(label.as_str()));
        starts.splice(..0, self.labels.iter().filter(is_needed).map(|&(label, at)| (at, (*label.text).into())));
        let labelled: FxHashSet<usize> = starts.iter().map(|&(at, _)| at).collect();
        let mut spare: FxHashMap<usize, &str> = self.labels.iter().map(|&(label, at)| (at, &*label.text)).collect();
        let is_llvms = |label: &Statement| label.kind == Kind::BlockComment || label.text.starts_with(".LBB");
        let marked = self.labels.iter().filter(|(label, _)| is_llvms(label));
        let marked: FxHashMap<usize, &str> = marked.map(|&(label, at)| (at, &*label.text)).collect();
        spare.extend(&marked);
        let jumps: FxHashSet<usize> = targets.iter().map(|&(at, _)| at).collect();
        let ends_block = |at: usize| {
            let instr = &self.program[self.items[at].id];
            jumps.contains(&at) || is_branch(instr) || instr.ends_program() || instr.is_computed_jump()
        };
        for (at, item) in self.items.iter().enumerate() {
            let is_start = at == 0 || ends_block(at - 1) || marked.contains_key(&at);
            if is_start && !labelled.contains(&at) {
                let spare = spare.get(&at).filter(|name| is_name(name) || name.starts_with('%'));
                let by_line = || format_compact!("block at line {}", item.statement.number);
                starts.push((at, spare.map_or_else(by_line, |&name| name.into())));
            }
        }
        starts.arrange_by_key(|&(at, _)| at);
        starts
    }

    /// `tables` have the text of each of `self.tables`, and the item that it stands before.
    pub fn into_program(mut self, tables: Vec<(usize, String)>, diagnostics: &mut Vec<Diagnostic>) -> Program {
        let mut starts = Vec::new();
        let mut targets = self.name_targets(&mut starts);
        self.follow_jumps(&mut starts, &mut targets);
        let starts = self.block_starts(starts, &targets);
        let numbers: FxHashMap<&str, usize> = starts.iter().map(|(_, label)| label.as_str()).zip(0..).collect();
        for (index, label) in targets {
            let Item { id, statement, .. } = self.items[index];
            // No block has the number after the last, so it stands for whatever lies outside.
            let number = numbers.get(label.as_str()).copied().unwrap_or(starts.len());
            if number == starts.len() {
                let scope = self.function.scope(statement);
                let message = match symbols_in(&label).any(|name| scope.knows(name) || scope.is_left_to_assembler(name))
                {
                    true => {
                        "this target is at no label of this function, so the branch counts as an exit to unknown code"
                    }
                    false => "this target is not in the text, so the branch counts as an exit to unknown code",
                };
                let warning =
                    statement.line().warning(first_word(&statement.text).1, message).leaving(Unjudged::LostTarget);
                diagnostics.push(with_trail(warning, statement));
            }
            self.program.instr_mut(id).modifiers.push(format_compact!("block:BB{number}"));
        }

        let Self { mut program, items, .. } = self;
        for (number, (at, label)) in starts.iter().enumerate() {
            let end = starts.get(number + 1).map_or(items.len(), |&(next, _)| next);
            let instrs = items[*at..end].iter().map(|item| item.id).collect();
            program.blocks.push(Block {
                number: number as u32,
                label: Some(label.clone()),
                instrs,
                ..Block::default()
            });
        }
        let block_at = |item: usize| starts.partition_point(|&(at, _)| at < item) as u32;
        let mut tables: Vec<_> = tables.into_iter().map(|(item, text)| (block_at(item), text)).collect();
        tables.arrange_by_key(|&(block, _)| block);
        program.tables = tables.into();
        program.infer_edges(|_| true);
        program
    }
}

/// As in `BB3`.
fn is_acos(label: &str) -> bool {
    label.strip_prefix("BB").is_some_and(|number| number.parse::<u32>().is_ok())
}

fn is_branch(instr: &Instr) -> bool {
    instr.class() == Class::Branch && instr.format() == Format::Sopp
}

fn names_target(instr: &Instr) -> bool {
    is_branch(instr) || instr.op() == Op::S_CALL_B64
}
