//! One instruction.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Class, Definition, Encoded, Expansion, Format, MachineInstr, MemorySync, Modifiers, Op, OpFlags, Opcode, Operand,
    Place, Reg, RegRange, SourceLine, Temp,
};

/// Names an instruction for as long as it exists, however it is moved or changed, from pass to pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct InstrId(pub u32);

impl InstrId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug)]
pub struct Instr {
    pub opcode: Opcode,
    pub definitions: Vec<Definition>,
    pub operands: Vec<Operand>,
    pub modifiers: Modifiers,
    /// What `modifiers` say about memory ordering.
    pub sync: MemorySync,
    pub dual: Option<Box<DualIssue>>,
    /// Its line in the pasted text, from 1. What a pass made has none.
    pub line: Option<u32>,
    /// Its text, where the fields above are not enough to print it: assembly, MIR, a line that could not be read.
    pub written: Option<Box<str>>,
    /// Only MIR has it.
    pub machine: Option<Box<MachineInstr>>,
    /// Whether Wavelens cannot derive it and only knows it from a finished listing: a wait or mitigation that no rule
    /// asks for, or a barrier or lane mask that was put back.
    pub recovered: bool,
    /// Whether it is known to be in the long encoding, although its text does not say so and the short one would do.
    pub is_long: bool,
    pub spelt_distance: Option<SpeltDistance>,
    /// The statement of inline assembly that it lies in, from `;;#ASMSTART` to `;;#ASMEND`. Each has its own number.
    pub inline_asm: Option<u32>,
    /// The innermost macro, loop or included file that it comes from. `line` is then in the body of that.
    pub expansion: Option<Arc<Expansion>>,
    pub source: Option<Arc<SourceLine>>,
    /// That of the second half of a VOPD pair.
    pub second_source: Option<Arc<SourceLine>>,
    pub encoded: Option<Arc<Encoded>>,
}

/// A distance that assembly gives as a number, and that code put in between would make wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpeltDistance {
    ToBranchTarget,
    /// An operand such as `callee@rel32@lo+4` holds where the text has it: so many bytes after `s_getpc_b64`.
    SinceProgramCounter(u32),
    /// A long branch's distance, from the end of the first instruction to the start of the second.
    Between(InstrId, InstrId),
}

/// The second half of a VOPD pair, whose results and operands follow those of the first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DualIssue {
    pub second: Opcode,
    pub first_definitions: usize,
    pub first_operands: usize,
}

impl Instr {
    pub fn new(
        opcode: impl Into<Opcode>,
        definitions: Vec<Definition>,
        operands: Vec<Operand>,
        modifiers: Modifiers,
    ) -> Self {
        let sync = MemorySync::of(&modifiers);
        Self {
            opcode: opcode.into(),
            definitions,
            operands,
            modifiers,
            sync,
            dual: None,
            line: None,
            written: None,
            machine: None,
            recovered: false,
            is_long: false,
            spelt_distance: None,
            inline_asm: None,
            expansion: None,
            source: None,
            second_source: None,
            encoded: None,
        }
    }

    /// An instruction with modifiers only, such as `s_nop imm:1`.
    pub fn bare(op: Op, modifiers: Modifiers) -> Self {
        Self::new(op, Vec::new(), Vec::new(), modifiers)
    }

    /// Stands in for a line that may be an instruction but could not be read.
    pub fn unreadable(text: &str, line: u32) -> Self {
        let opcode = Opcode::unlisted("(unreadable)", Format::Unknown, Class::Other);
        let empty = Self::new(opcode, Vec::new(), Vec::new(), Modifiers::default());
        Self { line: Some(line), written: Some(text.into()), ..empty }
    }

    /// The VOPD pair of this and `second`.
    pub fn paired_with(mut self, second: Self) -> Self {
        let (first_definitions, first_operands) = (self.definitions.len(), self.operands.len());
        self.dual = Some(Box::new(DualIssue { second: second.opcode, first_definitions, first_operands }));
        self.second_source = second.source;
        self.definitions.extend(second.definitions);
        self.operands.extend(second.operands);
        self
    }

    /// X and Y as they stand in a VOPD pair.
    pub fn halves(&self) -> Option<[Self; 2]> {
        let dual = self.dual.as_ref()?;
        let (results, operands) =
            (self.definitions.split_at(dual.first_definitions), self.operands.split_at(dual.first_operands));
        let half = |opcode: &Opcode, results: &[_], operands: &[_], source: &Option<_>| Self {
            opcode: opcode.clone(),
            definitions: results.to_vec(),
            operands: operands.to_vec(),
            dual: None,
            written: None,
            encoded: None,
            source: source.clone(),
            second_source: None,
            ..self.clone()
        };
        Some([
            half(&self.opcode, results.0, operands.0, &self.source),
            half(&dual.second, results.1, operands.1, &self.second_source),
        ])
    }

    /// The line of the compiler's source that it was made for, if the text tells. It prints as `blur.comp:12`.
    /// A pair goes by its first half that has one. What a pass inserts, such as a wait, has none.
    pub fn source_line(&self) -> Option<&SourceLine> {
        self.source.as_deref().or(self.second_source.as_deref())
    }

    /// Its line, and that of each use of a macro, loop or `.include` that led to it.
    pub fn lines(&self) -> impl Iterator<Item = u32> {
        self.line.into_iter().chain(self.expansion.iter().flat_map(|inner| inner.outwards()).map(|outer| outer.line))
    }

    pub fn op(&self) -> Op {
        self.opcode.op()
    }

    /// Whether its opcode has any of `flags`.
    pub fn is(&self, flags: OpFlags) -> bool {
        self.opcode.is(flags)
    }

    /// For showing it. To tell opcodes apart, use [`Self::op`] or [`Self::is`].
    pub fn name(&self) -> &str {
        self.opcode.name()
    }

    pub fn format(&self) -> Format {
        self.opcode.format()
    }

    pub fn class(&self) -> Class {
        self.opcode.class()
    }

    /// The immediate of a SOPP or SOPK instruction. ACO leaves out a zero.
    pub fn immediate(&self) -> i64 {
        self.modifiers.number("imm").unwrap_or(0)
    }

    /// The registers of operand `index`, if it has any.
    pub fn operand_reg(&self, index: usize) -> Option<RegRange> {
        self.operands.get(index)?.reg()
    }

    pub fn operand_regs(&self) -> impl Iterator<Item = RegRange> + Clone {
        self.operands.iter().filter_map(Operand::reg)
    }

    pub fn definition_regs(&self) -> impl DoubleEndedIterator<Item = RegRange> + Clone {
        self.definitions.iter().filter_map(Definition::reg)
    }

    /// Each 32-bit register among the operands. Implied reads, such as of `exec`, are not included.
    pub fn reads(&self) -> impl Iterator<Item = Reg> + Clone {
        RegRange::each_of(self.operand_regs())
    }

    pub fn writes(&self) -> impl Iterator<Item = Reg> + Clone {
        RegRange::each_of(self.definition_regs())
    }

    /// Its results, and then the operands that are neither constant nor undefined.
    pub fn places(&self) -> impl Iterator<Item = Place> {
        self.definitions.iter().map(|result| result.place).chain(self.operands.iter().filter_map(Operand::place))
    }

    pub fn temps_read(&self) -> impl Iterator<Item = Temp> + Clone {
        self.operands.iter().filter_map(Operand::temp)
    }

    pub fn temps_defined(&self) -> impl Iterator<Item = Temp> + Clone {
        self.definitions.iter().filter_map(Definition::temp)
    }

    /// Whether the two are the same code, wherever they came from.
    pub fn same_as(&self, other: &Self) -> bool {
        self.opcode == other.opcode
            && self.definitions == other.definitions
            && self.operands == other.operands
            && self.modifiers == other.modifiers
            && self.dual == other.dual
    }
}
