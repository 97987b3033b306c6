//! Which settings the wave can have at each instruction, of the modes that leave more waits to the program.

use super::graph::Graph;
use super::need::Field;
use crate::ir::{Class, Counter, DepctrField, HardwareField, Instr, Program};
use crate::target::{Generation, Target};

bitflags::bitflags! {
    /// The settings that some path brings along.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(super) struct Settings: u8 {
        const OFF = 1;
        const ON = 1 << 1;
        /// The text sets it from an SGPR, or to a value of unknown meaning.
        const UNSURE = 1 << 2;
        /// It is as code outside the text left it.
        const UNSEEN = 1 << 3;
    }
}

/// Some bits of a hardware register, and their value when the mode is on. It is off when they are 0.
#[derive(Clone, Copy)]
pub(super) struct Switch {
    register: u16,
    bits: u32,
    on: u32,
}

impl Switch {
    /// Scheduling mode 2.
    pub const EXPERT: Self = Self { register: HardwareField::SCHEDULING_MODE, bits: 3, on: 2 };
    /// The mode in which the wave runs on while addresses are translated.
    pub const REPLAY: Self = Self { register: HardwareField::MODE, bits: 1 << 25, on: 1 << 25 };

    /// What `instr` sets it to, if it does.
    pub fn set_by(self, instr: &Instr) -> Option<Settings> {
        let field = HardwareField::written_by(instr, self.register).filter(|field| field.mask() & self.bits != 0)?;
        let value = instr.written_constant().filter(|_| field.mask() & self.bits == self.bits);
        Some(match value.map(|value| field.placed(value) & self.bits) {
            Some(0) => Settings::OFF,
            Some(value) if value == self.on => Settings::ON,
            _ => Settings::UNSURE,
        })
    }

    /// By position in the listing, the settings with which the instruction there may issue.
    fn settings(self, at_entry: Settings, program: &Program, graph: &Graph) -> Vec<Settings> {
        let mut all = vec![Settings::empty(); graph.order.len()];
        let mut starts = vec![Settings::empty(); graph.stretches.len()];
        // Code that nothing in the text leads to may be jumped to with any setting.
        for entry in 0..starts.len() {
            let first = if entry == 0 { at_entry } else { Settings::UNSEEN };
            let mut open = Vec::from_iter(starts[entry].is_empty().then_some((entry, first)));
            while let Some((index, arriving)) = open.pop() {
                if starts[index].contains(arriving) {
                    continue;
                }
                starts[index] |= arriving;
                let (stretch, mut now) = (&graph.stretches[index], starts[index]);
                for position in stretch.positions.clone() {
                    all[position] = now;
                    now = self.set_by(&program[graph.order[position]]).unwrap_or(now);
                }
                open.extend(stretch.exits.iter().filter(|exit| exit.for_wave).map(|exit| (exit.to, now)));
            }
        }
        all
    }
}

/// The settings of the two modes, by position in the listing. Each is empty where the GPU lacks the mode.
pub(super) struct Modes {
    pub expert: Vec<Settings>,
    pub replay: Vec<Settings>,
    has_doubles: bool,
}

/// Why more of a wait than is known to be needed may still have a use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unproven {
    SchedulingMode,
    /// 64-bit floats are not told from other VALUs on `va_vdst`.
    Doubles,
    Replay,
    /// Padding on GFX12.5.
    LaterHazards,
}

impl Modes {
    pub fn of(program: &Program, target: &Target, graph: &Graph, starts_midway: bool) -> Self {
        let usual = if starts_midway { Settings::UNSEEN } else { Settings::OFF };
        let follow = |switch: Switch, since, at_entry| match target.generation() >= since {
            true => switch.settings(at_entry, program, graph),
            false => Vec::new(),
        };
        let is_double =
            |it: &Instr| matches!(it.class(), Class::ValuDouble | Class::ValuDoubleAdd | Class::ValuDoubleConvert);
        Self {
            expert: follow(
                Switch::EXPERT,
                Generation::Gfx12,
                if target.starts_in_mode_2 { Settings::ON } else { usual },
            ),
            replay: follow(Switch::REPLAY, Generation::Gfx12_5, usual),
            has_doubles: target.generation() >= Generation::Gfx12 && program.instrs().any(|(_, it)| is_double(it)),
        }
    }

    /// Whether scheduling mode 2 may be on at `position`, by something that the text shows.
    pub fn may_be_expert(&self, position: usize) -> bool {
        self.expert.get(position).is_some_and(|it| it.intersects(Settings::ON | Settings::UNSURE))
    }

    /// For a wait on `field` at `position`.
    pub fn unproven(&self, position: usize, field: Field) -> Option<Unproven> {
        use DepctrField::{VaVdst, VmVsrc};
        let settings = *self.expert.get(position)?;
        Some(match field {
            Field::Counter(Counter::X) => Unproven::Replay,
            Field::Depctr(VaVdst | VmVsrc) if settings.intersects(Settings::UNSEEN | Settings::UNSURE) => {
                Unproven::SchedulingMode
            }
            Field::Depctr(VaVdst) if settings.contains(Settings::ON) && self.has_doubles => Unproven::Doubles,
            Field::Separator | Field::WaitStates if !self.replay.is_empty() => Unproven::LaterHazards,
            _ => return None,
        })
    }
}
