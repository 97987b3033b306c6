//! Programs and their blocks.

use std::ops::Index;
use std::sync::Arc;

use compact_str::CompactString;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{BodyLine, Instr, InstrId, MachineFunction, Op, Temp};
use crate::sorting::Arrange;
use crate::target::{Generation, Stage};

/// The syntax that a program was read from, and is printed in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    /// ACO with classes and temporaries: `v1: %7:v[2] = …`.
    #[default]
    AcoValues,
    /// ACO with registers only: `v2 = …`.
    AcoRegisters,
    Assembly,
    Mir,
}

/// How far compilation had come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    /// Unoptimised SSA, several passes before scheduling.
    Selected,
    /// SSA as the pre-RA scheduler gets it; also MIR.
    #[default]
    Ssa,
    /// Registers are assigned, but pseudo-instructions remain.
    Allocated,
    Hardware,
}

/// A block's position in `Program::blocks`, as opposed to the number in its label.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct BlockId(pub u32);

impl BlockId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct BlockKind: u32 {
        const UNIFORM = 1;
        const TOP_LEVEL = 1 << 1;
        const LOOP_PREHEADER = 1 << 2;
        const LOOP_HEADER = 1 << 3;
        const LOOP_EXIT = 1 << 4;
        const CONTINUE = 1 << 5;
        const BREAK = 1 << 6;
        const CONTINUE_OR_BREAK = 1 << 7;
        const BRANCH = 1 << 8;
        const MERGE = 1 << 9;
        const INVERT = 1 << 10;
        const DISCARD_EARLY_EXIT = 1 << 11;
        const DISCARD = 1 << 12;
        const RESUME = 1 << 13;
        const EXPORT_END = 1 << 14;
        const END_WITH_REGS = 1 << 15;
        /// The last block of its loop in the listing. The assembler puts it before the loop's header, into which it falls.
        const LOOP_LATCH = 1 << 16;
        const CONTAINS_CALL = 1 << 17;
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Block {
    /// The 3 of `BB3`. Numbers can skip.
    pub number: u32,
    /// What the text calls it, if not `BB` and its number.
    pub label: Option<CompactString>,
    pub kind: BlockKind,
    /// Block numbers, in the order of the phis' operands. A predecessor need not be in the program.
    pub logical_preds: Vec<u32>,
    pub linear_preds: Vec<u32>,
    pub instrs: Vec<InstrId>,
    /// Set if it is as the compiler's listing has it, in a program that is otherwise in an earlier order.
    pub unrecovered: Option<Unrecovered>,
}

/// The last pass that has reordered a block whose earlier order is not known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unrecovered {
    Paired,
    Scheduled,
}

impl Block {
    /// The number that ACO has for it. In a disassembly, the label tells.
    pub fn compilers_number(&self) -> Option<u32> {
        self.label.as_ref().map_or(Some(self.number), |label| label.strip_prefix("BB")?.parse().ok())
    }

    pub fn name(&self) -> String {
        self.label.as_ref().map_or_else(|| format!("BB{}", self.number), ToString::to_string)
    }

    /// Whether assembly starts it with neither a label nor a comment, but only by a branch before it. Its name is then a phrase.
    pub fn is_unlabelled(&self) -> bool {
        self.label.as_ref().is_some_and(|label| label.starts_with("block at "))
    }

    /// The block that each operand of `phi` comes from.
    pub fn preds_of_phi(&self, phi: &Instr) -> &[u32] {
        if phi.op() == Op::P_PHI { &self.logical_preds } else { &self.linear_preds }
    }
}

/// Cloning shares the instructions, so every pass can keep its own input.
#[derive(Clone, Debug, Default)]
pub struct Program {
    pub dialect: Dialect,
    pub phase: Phase,
    pub stage: Option<Stage>,
    /// For assembly: the generation that it was read for, whose spelling new instructions get.
    pub spelling: Option<Generation>,
    pub blocks: Vec<Block>,
    /// Lines before and after the code that are printed back as they are, such as a heading or constant data.
    pub prologue: Arc<Vec<String>>,
    pub epilogue: Arc<Vec<String>>,
    /// For assembly: the comments with which LLVM marks a place that code must not be moved across, by line.
    pub fences: Arc<Vec<(u32, Box<str>)>>,
    /// For assembly: the lines of the data that the code names, each with the number of the block that it stands before.
    pub tables: Arc<Vec<(u32, String)>>,
    pub temp_names: Arc<Vec<CompactString>>,
    /// For assembly: the lines of macros, loops and included files, by number.
    pub body_lines: Arc<FxHashMap<u32, BodyLine>>,
    /// Only MIR has it.
    pub machine: Option<Arc<MachineFunction>>,
    /// Every instruction that has an id, whether or not a block holds it now.
    pub(super) instrs: Arc<Vec<Arc<Instr>>>,
}

impl Program {
    /// Gives `instr` an id, without putting it in a block.
    pub fn add(&mut self, instr: Instr) -> InstrId {
        Arc::make_mut(&mut self.instrs).push(Arc::new(instr));
        InstrId(self.instrs.len() as u32 - 1)
    }

    /// Every id's `index` is below this.
    pub fn id_count(&self) -> usize {
        self.instrs.len()
    }

    /// For readers and for preparing a pass's input. A pass itself changes instructions through its trace.
    pub fn instr_mut(&mut self, id: InstrId) -> &mut Instr {
        Arc::make_mut(&mut Arc::make_mut(&mut self.instrs)[id.index()])
    }

    /// A handle that does not borrow the program, for use while editing it.
    pub fn shared(&self, id: InstrId) -> Arc<Instr> {
        Arc::clone(&self.instrs[id.index()])
    }

    /// Makes `id` the very instruction that it is in `other`.
    pub fn share(&mut self, id: InstrId, other: &Self) {
        if !Arc::ptr_eq(&self.instrs[id.index()], &other.instrs[id.index()]) {
            Arc::make_mut(&mut self.instrs)[id.index()] = other.shared(id);
        }
    }

    pub fn block_ids(&self) -> impl DoubleEndedIterator<Item = BlockId> + use<> {
        (0..self.blocks.len() as u32).map(BlockId)
    }

    /// In the order in which ACO's passes met them. Its assembler puts the last block of some loops before the first.
    pub fn blocks_as_compiled(&self) -> Vec<BlockId> {
        let mut blocks: Vec<_> = self.block_ids().collect();
        if self.blocks.iter().all(|block| block.label.is_some() && block.compilers_number().is_some()) {
            blocks.arrange_by_key(|&block| self[block].compilers_number());
        }
        blocks
    }

    pub fn is_wholly_unrecovered(&self) -> bool {
        let mut blocks = self.blocks.iter().filter(|block| !block.instrs.is_empty()).peekable();
        blocks.peek().is_some() && blocks.all(|block| block.unrecovered.is_some())
    }

    pub fn unrecovered_blocks(&self) -> impl Iterator<Item = &Block> + Clone {
        self.blocks.iter().filter(|block| block.unrecovered.is_some())
    }

    pub fn instrs_of(&self, block: BlockId) -> impl DoubleEndedIterator<Item = (InstrId, &Instr)> + Clone {
        self[block].instrs.iter().map(|&id| (id, &self[id]))
    }

    /// The whole program in listing order.
    pub fn instrs(&self) -> impl DoubleEndedIterator<Item = (InstrId, &Instr)> + Clone {
        self.blocks.iter().flat_map(|block| &block.instrs).map(|&id| (id, &self[id]))
    }

    pub fn instr_count(&self) -> usize {
        self.blocks.iter().map(|block| block.instrs.len()).sum()
    }

    /// The block that holds `id`, and its position there. This searches the whole program.
    pub fn locate(&self, id: InstrId) -> Option<(BlockId, usize)> {
        self.block_ids().find_map(|block| Some((block, self[block].instrs.iter().position(|&held| held == id)?)))
    }

    /// How many `fences` stand above `instr` in the text.
    pub fn fences_above(&self, instr: &Instr) -> Option<usize> {
        instr.lines().last().map(|own| self.fences.partition_point(|&(line, _)| line < own))
    }

    /// Takes out of their blocks the instructions that `keep` rejects.
    pub fn retain(&mut self, mut keep: impl FnMut(InstrId, &Instr) -> bool) {
        for block in &mut self.blocks {
            block.instrs.retain(|&id| keep(id, &self.instrs[id.index()]));
        }
    }

    /// Every temporary's `index` is below this.
    pub fn temp_count(&self) -> usize {
        self.temp_names.len()
    }

    /// Without the `%`.
    pub fn temp_name(&self, temp: Temp) -> &str {
        &self.temp_names[temp.index()]
    }
}

impl Index<InstrId> for Program {
    type Output = Instr;

    fn index(&self, id: InstrId) -> &Instr {
        &self.instrs[id.index()]
    }
}

impl Index<BlockId> for Program {
    type Output = Block;

    fn index(&self, id: BlockId) -> &Block {
        &self.blocks[id.index()]
    }
}
