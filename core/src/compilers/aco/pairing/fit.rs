//! Whether two halves fit together, and which of them is X.

use serde::Serialize;
use smallvec::SmallVec;

use super::half::Half;
use crate::compilers::Model;
use crate::compilers::parts::vopd::Vopd;
use crate::ir::{Instr, Op, Reg};
use crate::target::{Generation, Target, WaveSize};

/// A reason why two halves make no pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "clash", rename_all = "kebab-case")]
pub enum Clash {
    /// Neither opcode can be X.
    BothY,
    Parity,
    Banks {
        conflict: Conflict,
        can_swap: bool,
    },
    /// Only a swap of a move's operand would end the conflict, and then neither can be X.
    SwapLeavesNoX {
        conflict: Conflict,
    },
    Literals {
        earlier: u32,
        later: u32,
    },
    /// The later reads the earlier's result.
    Reads {
        reg: Reg,
    },
    /// The later would have to be X, and overwrites an operand of the earlier.
    Overwrites {
        reg: Reg,
    },
}

pub type Clashes = SmallVec<[Clash; 2]>;

/// Two VGPRs that would be read through one port from one bank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Conflict {
    pub port: u8,
    /// The earlier's and the later's.
    pub regs: [Reg; 2],
}

/// What two halves that fit are made into. Indices are 0 for the earlier and 1 for the later.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Form {
    pub x: u8,
    /// The half whose first two operands change places, and the conflict that this ends.
    pub swapped: Option<(u8, Conflict)>,
}

/// What a release knows about pairs on one generation.
#[derive(Clone, Copy)]
pub struct Rules {
    release: Vopd,
    is_gfx12: bool,
}

impl Rules {
    /// `None` if ACO makes no pairs for the target.
    pub fn of(target: &Target, model: &Model) -> Option<Self> {
        let generation = target.generation();
        let pairs = (Generation::Gfx11..=Generation::Gfx12).contains(&generation) && target.wave == WaveSize::Wave32;
        pairs.then_some(Self { release: model.vopd, is_gfx12: generation == Generation::Gfx12 })
    }

    /// The form of the pair, or all that stands in its way.
    pub fn fit(self, earlier: Half, later: Half) -> Result<Form, Clashes> {
        let (halves, mut clashes) = ([earlier, later], Clashes::new());
        let conflict = self.conflict(earlier, later, [0, 1, 2]);
        let can_swap = earlier.commutes() || later.commutes();
        let swap_helps = can_swap && self.conflict(earlier, later, [1, 0, 2]).is_none();
        // A swapped move is an addition of 0, which can only be Y.
        let must_be_swapped =
            |side: usize| conflict.is_some() && swap_helps && halves[side].is_move() && !halves[1 - side].commutes();
        let may_be_x = [0, 1].map(|side| !halves[side].is_y_only() && !must_be_swapped(side));
        let overwrites = self.is_gfx12 && earlier.ports.contains(&Some(later.result));

        clashes.extend((earlier.is_y_only() && later.is_y_only()).then_some(Clash::BothY));
        clashes.extend((earlier.is_odd() == later.is_odd()).then_some(Clash::Parity));
        clashes.extend(conflict.and_then(|conflict| match swap_helps {
            false => Some(Clash::Banks { conflict, can_swap }),
            true => {
                (may_be_x == [false; 2] && (0..2).any(must_be_swapped)).then_some(Clash::SwapLeavesNoX { conflict })
            }
        }));
        let literals = earlier.literal.zip(later.literal).filter(|(earlier, later)| earlier != later);
        clashes.extend(literals.map(|(earlier, later)| Clash::Literals { earlier, later }));
        clashes.extend(later.ports.contains(&Some(earlier.result)).then_some(Clash::Reads { reg: earlier.result }));
        clashes.extend((may_be_x == [false, true] && overwrites).then_some(Clash::Overwrites { reg: later.result }));
        if !clashes.is_empty() {
            return Err(clashes);
        }
        let x = u8::from(may_be_x[1] && !overwrites);
        let swapped = match () {
            () if earlier.is_move() && later.is_move() => 1 - x,
            () => u8::from(must_be_swapped(1) || (later.commutes() && !later.is_move())),
        };
        Ok(Form { x, swapped: conflict.map(|conflict| (swapped, conflict)) })
    }

    /// `later_ports` has, for each port, the one through which `later` would read that operand as it stands.
    fn conflict(self, earlier: Half, later: Half, later_ports: [usize; 3]) -> Option<Conflict> {
        let shares = self.is_gfx12 && self.release.shares_banks_on_gfx12;
        let is_dot = |half: Half| matches!(half.op, Op::V_DUAL_DOT2ACC_F32_F16 | Op::V_DUAL_DOT2ACC_F32_BF16);
        let has_two_banks = !self.is_gfx12 && self.release.has_two_banks_on_gfx11;
        (0..3).filter(|_| !(shares && earlier.is_move() && later.is_move())).find_map(|port| {
            let regs = [earlier.ports[port]?, later.ports[later_ports[port]]?];
            let banks = if port == 2 || has_two_banks { 2 } else { 4 };
            let is_one_read = shares && port < 2 && regs[0] == regs[1] && is_dot(earlier) == is_dot(later);
            (regs[0].0 % banks == regs[1].0 % banks && !is_one_read).then_some(Conflict { port: port as u8, regs })
        })
    }
}

impl Form {
    /// The pair of the earlier and the later instruction.
    pub fn join(self, sides: [(&Instr, Half); 2]) -> Instr {
        let is_swapped = |side: u8| self.swapped.is_some_and(|(swapped, _)| swapped == side);
        let [x, y] = [self.x, 1 - self.x].map(|side| {
            let (instr, half) = sides[usize::from(side)];
            half.spelt(instr, is_swapped(side))
        });
        x.paired_with(y)
    }
}
