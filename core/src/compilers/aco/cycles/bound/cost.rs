//! The least that instructions take from the clock and the units, wherever they stand.

use crate::compilers::aco::cycles::{Setting, lanes};
use crate::compilers::aco::timing::{Resource, Timing};
use crate::ir::{Instr, Matrix};
use crate::target::Generation;

/// Times count from the instruction's start.
#[derive(Clone, Copy)]
pub struct Cost {
    /// When the next instruction may start.
    pub issue: i64,
    /// When its last pass starts. Its latency counts from there.
    pub last_pass: i64,
    pub timing: Timing,
    passes: i64,
    matrix: i64,
}

impl Cost {
    pub fn of(instr: &Instr, Setting { target, model, .. }: &Setting) -> Self {
        if instr.is_memory_barrier() {
            return Self { issue: 0, last_pass: 0, timing: Timing { latency: 0, costs: &[] }, passes: 0, matrix: 0 };
        }
        let timing = model.timings.of(instr, target.gpu);
        let passes = lanes::of(instr, target).len() as i64;
        let last_pass = (passes - 1) * i64::from(timing.issue_cost().max(1));
        let own = if target.generation() >= Generation::Gfx10 { 1 } else { i64::from(timing.latency) };
        let matrix = instr.matrix(target.gpu).map_or(0, |matrix| Matrix::CYCLES_PER_PASS * u16::from(matrix.passes));
        Self { issue: last_pass + own, last_pass, timing, passes, matrix: matrix.into() }
    }
}

/// What a set of instructions asks for.
#[derive(Default)]
pub struct Load {
    issue: i64,
    /// For each unit: its use, and the most by which one use outlasts the issue of its instruction.
    units: [(i64, i64); Resource::ALL.len()],
}

impl Load {
    pub fn add(&mut self, cost: &Cost) {
        self.issue += cost.issue;
        let each_pass = cost.timing.costs.iter().map(|&(unit, cycles)| (unit, i64::from(cycles), cost.passes));
        for (unit, cycles, passes) in each_pass.chain([(Resource::Matrix, cost.matrix, 1)]) {
            let (usage, overhang) = &mut self.units[unit as usize];
            *usage += cycles * passes;
            *overhang = (cycles - (cost.issue - cost.last_pass)).max(*overhang);
        }
    }

    /// How long it is at least until all have issued, and the unit that makes it so, if one does.
    pub fn cycles(&self) -> (i64, Option<Resource>) {
        // The clock does not wait for a unit to finish with the last instruction.
        let by_unit = Resource::ALL.into_iter().zip(self.units).map(|(unit, (usage, over))| (usage - over, Some(unit)));
        by_unit.fold((self.issue, None), |most, next| if next.0 > most.0 { next } else { most })
    }
}
