//! The values that are live where the most vector registers are needed.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::timed::{Timed, spot_at_end};
use crate::analysis::live_registers;
use crate::engine::run::Stage;
use crate::explain::{Scene, survey};
use crate::ir::{InstrId, Op, Phase, Program, RegRange, Temp};
use crate::pass::Pass;
use crate::sorting::Arrange;
use crate::text::print;
use crate::view::{LiveValue, Peak};

impl Timed<'_> {
    /// SSA names its values, so it is preferred.
    pub(super) fn peak(&self) -> Option<Peak> {
        let scheduled = self.session.stage(Pass::PreRa).filter(|stage| stage.input.phase == Phase::Ssa);
        scheduled.and_then(|stage| self.peak_of_values(stage)).or_else(|| self.peak_of_registers())
    }

    fn peak_of_values(&self, stage: &Stage) -> Option<Peak> {
        let (program, (liveness, _)) = (&stage.output, stage.pressure(&self.session.subject)?);
        let of_block = |block| {
            let usages = liveness.block_usage(program, block).into_iter().enumerate();
            usages.map(move |(at, usage)| (Reverse(usage.after.vgpr), block, at))
        };
        let (_, block, at) = program.block_ids().flat_map(of_block).min().filter(|(most, ..)| most.0 > 0)?;
        let mut is_live = vec![false; program.temp_count()];
        liveness.live_out(block).iter().for_each(|temp| is_live[temp.index()] = true);
        for instr in program[block].instrs[at + 1..].iter().rev().map(|&id| &program[id]).filter(|it| !it.is_phi()) {
            instr.temps_defined().for_each(|temp| is_live[temp.index()] = false);
            instr.temps_read().for_each(|temp| is_live[temp.index()] = true);
        }
        let is_listed = |temp: &Temp| is_live[temp.index()] && liveness.size(*temp).vgpr > 0;
        let makers: FxHashMap<Temp, InstrId> = (program.instrs())
            .flat_map(|(id, instr)| instr.temps_defined().filter(is_listed).map(move |temp| (temp, id)))
            .collect();
        let value = |temp: Temp| {
            let made = makers.get(&temp).map(|&id| origin(program, id));
            LiveValue {
                name: format!("%{}", program.temp_name(temp)),
                registers: liveness.size(temp).vgpr,
                maker: made.map(|id| maker(program, id)),
                place: made.map(|id| spot_at_end(stage, id)),
            }
        };
        let values = by_size((0..program.temp_count() as u32).map(Temp).filter(is_listed).map(value).collect());
        let (id, scene) = (program[block].instrs[at], Scene { program, ..self.scene(block) });
        Some(Peak { text: survey::peak(&scene, id, &values, true), place: Some(spot_at_end(stage, id)), values })
    }

    fn peak_of_registers(&self) -> Option<Peak> {
        let (program, (block, at, live)) = (self.program, live_registers::peak(self.program)?);
        let mut writers = FxHashMap::default();
        for &id in &program[block].instrs[..at] {
            writers.extend(program[id].writes().map(|reg| (reg, id)));
        }
        let regs: Vec<_> = live.iter().map(|reg| (reg, writers.get(&reg).copied())).collect();
        let runs =
            regs.chunk_by(|a, b| a.0.0 + 1 == b.0.0 && a.1 == b.1 && a.0.is_accumulator() == b.0.is_accumulator());
        let value = |run: &[(_, Option<InstrId>)]| LiveValue {
            name: print::registers(program, RegRange::new(run[0].0, run.len() as u16)),
            registers: run.len() as u32,
            maker: run[0].1.map(|id| maker(program, id)),
            place: run[0].1.and_then(|id| self.spot(id)),
        };
        let (id, values) = (program[block].instrs[at], by_size(runs.map(value).collect()));
        Some(Peak { text: survey::peak(&self.scene(block), id, &values, false), place: self.spot(id), values })
    }
}

fn by_size(mut values: Vec<LiveValue>) -> Vec<LiveValue> {
    values.arrange_by_key(|value| Reverse(value.registers));
    values
}

fn maker(program: &Program, id: InstrId) -> (String, Option<u32>) {
    (print::mnemonic(program, &program[id]), program[id].line)
}

/// A part of a vector is better known by what made the vector.
fn origin(program: &Program, id: InstrId) -> InstrId {
    let is_part = matches!(program[id].op(), Op::P_SPLIT_VECTOR | Op::P_EXTRACT_VECTOR);
    let whole = program[id].temps_read().next().filter(|_| is_part);
    let made =
        whole.and_then(|whole| program.instrs().find(|(_, instr)| instr.temps_defined().any(|temp| temp == whole)));
    made.map_or(id, |(id, _)| id)
}
