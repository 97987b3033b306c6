//! How ACO marks what a pixel shader's helper lanes must not run, and the writes of `exec` that the mark becomes.

use serde::Serialize;

use crate::ir::{Definition, Instr, Modifiers, Op, Operand, Reg, RegRange};

const MARK: &str = "disable_wqm";
/// An export prints no mark, and shows it by having more operands than this.
const EXPORT_OPERANDS: usize = 4;

/// The two operands with which a marked instruction ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Masks {
    /// The lanes that are real pixels.
    pub exact: RegRange,
    /// Those and their helpers. It is a copy of `exec`.
    pub whole_quad: RegRange,
}

/// Whether it has the mark, with or without registers for its masks. Mesa 25.0 prints the word too, but no masks.
pub fn is_marked(instr: &Instr) -> bool {
    let is_mask = |operand: &Operand| operand.place().is_some_and(|place| place.class.is_scalar());
    let has_mark = match instr.is_export() {
        true => instr.operands.len() == EXPORT_OPERANDS + 2,
        false => instr.is_vector_memory() && instr.modifiers.has(MARK),
    };
    has_mark && instr.operands.last_chunk::<2>().is_some_and(|masks| masks.iter().all(is_mask))
}

impl Masks {
    pub fn of(instr: &Instr) -> Option<Self> {
        let [exact, whole_quad] = instr.operands.last_chunk().filter(|_| is_marked(instr))?;
        let (exact, whole_quad) = (exact.reg()?, whole_quad.reg()?);
        let is_mask = |mask: RegRange| mask.count == exact.count && mask.count <= 2 && !mask.overlaps(RegRange::EXEC);
        (is_mask(exact) && is_mask(whole_quad)).then_some(Self { exact, whole_quad })
    }

    pub fn marked(self, instr: &Instr) -> Instr {
        let mut marked = instr.clone();
        marked.operands.extend([self.exact, self.whole_quad].map(Operand::reading));
        if !instr.is_export() {
            marked.modifiers.insert_before(MARK, |word| word.starts_with("storage:"));
        }
        marked
    }

    /// The instructions before and after a group.
    pub fn plain_switches(self) -> [Instr; 2] {
        [self.exact, self.whole_quad].map(|mask| copy(exec_like(mask), mask))
    }

    /// The same where they also work out both masks: the exact one is those lanes of `exec` that `source` has.
    pub fn folded_switches(self, source: Operand) -> [Instr; 2] {
        let exec = exec_like(self.exact);
        let saving = |ops, saved, operand| {
            let results = [saved, RegRange::single(Reg::SCC), exec].map(Definition::new).into();
            Instr::new(sized(ops, exec), results, vec![operand, Operand::reading(exec)], Modifiers::default())
        };
        [
            saving([Op::S_AND_SAVEEXEC_B32, Op::S_AND_SAVEEXEC_B64], self.whole_quad, source),
            saving([Op::S_OR_SAVEEXEC_B32, Op::S_OR_SAVEEXEC_B64], self.exact, Operand::reading(self.whole_quad)),
        ]
    }

    /// What the folded switches stand in for.
    pub fn makers(self, source: Operand) -> [Instr; 2] {
        let exec = exec_like(self.exact);
        let results = [self.exact, RegRange::single(Reg::SCC)].map(Definition::new).into();
        let operands = vec![source, Operand::reading(exec)];
        let and = Instr::new(sized([Op::S_AND_B32, Op::S_AND_B64], exec), results, operands, Modifiers::default());
        [and, copy(self.whole_quad, exec)]
    }
}

/// `instr` must be marked.
pub fn unmarked(instr: &Instr) -> Instr {
    let mut plain = instr.clone();
    plain.operands.truncate(instr.operands.len() - 2);
    plain.modifiers.remove(MARK);
    plain
}

/// Whether it is an `s_and` of some lanes with `exec`, as makes an exact mask.
pub fn narrows_exec(instr: &Instr, exec: RegRange) -> bool {
    instr.op() == sized([Op::S_AND_B32, Op::S_AND_B64], exec) && instr.operand_reg(1) == Some(exec)
}

/// Whether it is an `s_mov` from `exec`, as makes a whole-quad mask.
pub fn copies_exec(instr: &Instr, exec: RegRange) -> bool {
    instr.op() == sized([Op::S_MOV_B32, Op::S_MOV_B64], exec) && instr.operand_reg(0) == Some(exec)
}

/// As much of `exec` as `mask` covers.
pub fn exec_like(mask: RegRange) -> RegRange {
    RegRange::new(Reg::EXEC_LO, mask.count)
}

fn copy(to: RegRange, from: RegRange) -> Instr {
    let op = sized([Op::S_MOV_B32, Op::S_MOV_B64], to);
    Instr::new(op, vec![Definition::new(to)], vec![Operand::reading(from)], Modifiers::default())
}

fn sized([narrow, wide]: [Op; 2], mask: RegRange) -> Op {
    if mask.count == 1 { narrow } else { wide }
}
