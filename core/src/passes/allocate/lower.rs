//! Rewrites each instruction with its registers, and replaces copies, phis and pseudo-branches by real instructions.

use super::assign::{self, Registers};
use super::copies::{self, Piece};
use super::fixed::Fixed;
use super::moves::{Moves, Scratch};
use super::phis::{self, Phis};
use crate::ir::{BlockId, Format, Instr, InstrId, Op, Operand, Place, Program, Reg, RegRange, Value};
use crate::trace::allocate::{Choice, Event, Home, Homes};
use crate::trace::{GaveUp, Trace};

struct Lowering<'a> {
    program: &'a mut Program,
    trace: &'a mut Trace<Event>,
    fixed: &'a Fixed,
    registers: Registers,
    scratch: Scratch,
    phis: Phis,
    block: BlockId,
    /// Everything before this position is done.
    at: usize,
}

/// Which moves for phis are due. The lanes' must be made before `exec` changes, at `p_logical_end`.
#[derive(PartialEq)]
enum Feeds {
    OfLanes,
    All,
}

pub fn lower(
    program: &mut Program,
    mut registers: Registers,
    fixed: &Fixed,
    trace: &mut Trace<Event>,
) -> Result<(), GaveUp> {
    let (phis, scratch) = (phis::plan(program, &mut registers)?, Scratch::default());
    let mut lowering = Lowering { program, trace, fixed, registers, scratch, phis, block: BlockId(0), at: 0 };
    for block in lowering.program.block_ids() {
        (lowering.block, lowering.at) = (block, 0);
        lowering.current_block()?;
    }
    lowering.drop_markers();
    Ok(())
}

fn is_marker(instr: &Instr) -> bool {
    matches!(instr.op(), Op::P_LOGICAL_START | Op::P_LOGICAL_END)
}

impl Lowering<'_> {
    fn current_block(&mut self) -> Result<(), GaveUp> {
        while let Some(&id) = self.program[self.block].instrs.get(self.at) {
            let instr = self.program.shared(id);
            if instr.op() == Op::P_LOGICAL_END {
                self.feed_phis(Feeds::OfLanes)?;
            } else if self.at + 1 == self.program[self.block].instrs.len() && is_jump(&instr) {
                self.feed_phis(Feeds::All)?;
            }
            if instr.is_phi() {
                self.phi(id, &instr)?;
            } else {
                self.instruction(id, &instr)?;
            }
        }
        self.feed_phis(Feeds::All)
    }

    fn insert(&mut self, instr: Instr) -> InstrId {
        self.at += 1;
        self.trace.insert(self.program, self.block, self.at - 1, instr)
    }

    fn emit(&mut self, moves: Moves) -> Result<Vec<InstrId>, GaveUp> {
        let instrs = moves.into_instrs(&mut self.registers, &mut self.scratch)?;
        if self.program.id_count() + instrs.len() > 2 * crate::limits::INSTRUCTIONS {
            return Err(GaveUp::Growth);
        }
        Ok(instrs.into_iter().map(|instr| self.insert(instr)).collect())
    }

    fn remove(&mut self) {
        self.trace.remove(self.program, self.block, self.at);
    }

    /// The lanes' moves come first, since they may read a scalar that the wave's moves replace.
    fn feed_phis(&mut self, which: Feeds) -> Result<(), GaveUp> {
        let feeds = std::mem::take(&mut self.phis.feeds[self.block.index()]);
        let (mut now, mut later): (Vec<_>, Vec<_>) = feeds.into_iter().partition(|feed| feed.logical);
        if which == Feeds::All {
            now.append(&mut later);
        }
        self.phis.feeds[self.block.index()] = later;
        for phis::Feed { successor, logical, moves } in now {
            let moves = self.emit(moves)?;
            if !moves.is_empty() {
                self.trace.record(self.block, || Event::PhisFed { successor, logical, moves });
            }
        }
        Ok(())
    }

    fn phi(&mut self, phi: InstrId, instr: &Instr) -> Result<(), GaveUp> {
        let result = instr.definitions.first().and_then(|result| self.registers.of(result.place));
        let mut moves = Moves::default();
        if let Some((result, &carrier)) = result.zip(self.phis.carriers.get(&phi)) {
            moves.add_value(result, &Operand::reading(carrier));
        }
        self.remove();
        let moves = self.emit(moves)?;
        self.trace.record(self.block, || Event::PhiRemoved { phi, result, moves });
        Ok(())
    }

    fn instruction(&mut self, id: InstrId, instr: &Instr) -> Result<(), GaveUp> {
        let (lowered, before, after) = self.with_registers(id, instr);
        let results = self.results(&lowered);
        let before = self.emit(before)?;
        if let Some(pieces) = copies::pieces(instr) {
            self.remove();
            let moves = [before, self.emit(copy_moves(&lowered, &pieces))?, self.emit(after)?].concat();
            self.trace.record(self.block, || Event::Copied { copy: id, results, moves });
        } else if let Some(jumps) = self.real_branches(&lowered) {
            let jumps = self.replace_branch(id, instr.line, jumps);
            self.trace.record(self.block, || Event::Branched { branch: id, jumps, before });
        } else {
            let pinned =
                instr.is_pseudo() && !is_marker(instr) && !instr.is_memory_barrier() && instr.op() != Op::P_STARTPGM;
            let changed = !lowered.same_as(instr);
            if changed {
                self.trace.rewrite(self.program, id, lowered);
            }
            self.at += 1;
            let after = self.emit(after)?;
            if changed || pinned || !results.is_empty() || !before.is_empty() {
                self.trace.record(self.block, || Event::Assigned { instr: id, results, before, after, pinned });
            }
        }
        Ok(())
    }

    /// `instr` with registers, and the moves into and out of those that it has no choice about.
    fn with_registers(&self, id: InstrId, instr: &Instr) -> (Instr, Moves, Moves) {
        let (mut lowered, mut before, mut after) = (instr.clone(), Moves::default(), Moves::default());
        for definition in &mut lowered.definitions {
            definition.flags = definition.flags.replace("(kill)", "").into();
            let home = self.registers.of(definition.place);
            if let Some((fixed, home)) = definition.reg().zip(home) {
                after.add_value(home, &Operand::reading(fixed));
            }
            definition.place.reg = definition.reg().or(home);
        }
        let tie = assign::tied_operand(instr).zip(lowered.definition_regs().next());
        for (index, operand) in lowered.operands.iter_mut().enumerate() {
            operand.forget_kill();
            let source = self.registers.at_home(operand);
            let tied =
                tie.filter(|&(tied, _)| tied == index).map(|(_, result)| RegRange::new(result.first, result.count));
            let wanted = operand.reg().or(tied);
            if let Some(wanted) = wanted.filter(|_| !self.fixed.is_in_place(id, index)) {
                before.add_value(wanted, &source);
            }
            match (&mut operand.value, wanted) {
                (Value::Place(place), _) => place.reg = wanted.or(source.reg()),
                (value, Some(wanted)) => *value = Value::Place(wanted.into()),
                (_, None) => {}
            }
        }
        (lowered, before, after)
    }

    /// A value that has no home stays in its fixed register.
    fn results(&self, lowered: &Instr) -> Homes {
        let home = |place: Place| {
            let temp = place.temp?;
            self.registers.home(temp).or(place.reg.map(|reg| Home { temp, reg, choice: Choice::Fixed }))
        };
        lowered.definitions.iter().filter_map(|definition| home(definition.place)).collect()
    }

    /// `None` if `branch` is not a pseudo-branch that the hardware has a counterpart for.
    fn real_branches(&self, branch: &Instr) -> Option<Vec<Instr>> {
        let mut targets = branch.branch_targets().filter(|_| branch.format() == Format::PseudoBranch);
        let jump = |op: Op, target: u32| Instr::bare(op, [format!("block:BB{target}")].into_iter().collect());
        let mut jumps = Vec::new();
        if branch.op() != Op::P_BRANCH {
            let op = match (branch.operand_reg(0)?.first, branch.op()) {
                (Reg::SCC, Op::P_CBRANCH_Z) => Op::S_CBRANCH_SCC0,
                (Reg::SCC, Op::P_CBRANCH_NZ) => Op::S_CBRANCH_SCC1,
                (Reg::VCC_LO, Op::P_CBRANCH_Z) => Op::S_CBRANCH_VCCZ,
                (Reg::VCC_LO, Op::P_CBRANCH_NZ) => Op::S_CBRANCH_VCCNZ,
                (Reg::EXEC_LO, Op::P_CBRANCH_Z) => Op::S_CBRANCH_EXECZ,
                (Reg::EXEC_LO, Op::P_CBRANCH_NZ) => Op::S_CBRANCH_EXECNZ,
                _ => return None,
            };
            jumps.push(jump(op, targets.next()?));
        }
        let next = self.program.blocks.get(self.block.index() + 1).map(|next| next.number);
        jumps.extend(targets.next().filter(|&target| Some(target) != next).map(|target| jump(Op::S_BRANCH, target)));
        Some(jumps)
    }

    /// The first jump keeps the branch's identity.
    fn replace_branch(&mut self, id: InstrId, line: Option<u32>, jumps: Vec<Instr>) -> Vec<InstrId> {
        let mut jumps = jumps.into_iter();
        let Some(first) = jumps.next() else {
            self.remove();
            return Vec::new();
        };
        self.trace.rewrite(self.program, id, Instr { line, ..first });
        self.at += 1;
        std::iter::once(id).chain(jumps.map(|jump| self.insert(jump))).collect()
    }

    fn drop_markers(&mut self) {
        let mut count = 0;
        for block in self.program.block_ids() {
            for at in (0..self.program[block].instrs.len()).rev() {
                if is_marker(&self.program[self.program[block].instrs[at]]) {
                    self.trace.remove(self.program, block, at);
                    count += 1;
                }
            }
        }
        if count > 0 {
            self.trace.record(self.block, || Event::MarkersDropped { count });
        }
    }
}

fn is_jump(instr: &Instr) -> bool {
    instr.format() == Format::PseudoBranch || instr.branch_targets().next().is_some()
}

/// A result that nothing reads has no register, and gets no move.
fn copy_moves(lowered: &Instr, pieces: &[Piece]) -> Moves {
    let mut moves = Moves::default();
    for piece in pieces {
        if let Some(result) = lowered.definitions[piece.result].reg() {
            let to = result.first_byte() + u32::from(piece.result_offset);
            moves.add(to, &lowered.operands[piece.operand], piece.operand_offset, piece.bytes, piece.operand_bytes);
        }
    }
    moves
}
