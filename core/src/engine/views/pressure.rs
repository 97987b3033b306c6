//! Register demand before a scheduler, at a step, and afterwards.

use crate::analysis::liveness::Demand;
use crate::engine::run::Session;
use crate::explain::{Scene, figures};
use crate::ir::{BlockId, InstrId, Program};
use crate::pass::Pass;
use crate::passes;
use crate::view::{Around, Position, Pressure, PressureChart, PressureCursor};

/// About as many as a chart is wide in pixels.
const MOST_POINTS: usize = 400;

impl Session {
    /// Of the block in view, or of the `whole` program. `None` unless the pass schedules ACO's SSA.
    #[doc(hidden)]
    pub fn pressure(&self, at: Position, selected: Option<InstrId>, around: Around, whole: bool) -> Option<Pressure> {
        let stage = self.stage(at.pass)?;
        let (target, model) = (&self.subject.target, &self.subject.model);
        let (liveness, _) = stage.pressure(&self.subject)?;
        let limits = (at.pass == Pass::PreRa)
            .then(|| passes::pre_ra::limits(&stage.input, liveness.peak(&stage.input).vgpr, target, model));
        stage.program_at(at.step as usize, |program| {
            let spotlight = stage.spotlight(program, at.step as usize, selected, around);
            let longest = || program.block_ids().max_by_key(|&block| program[block].instrs.len());
            let block = spotlight.block.or_else(longest)?;
            let blocks: Vec<BlockId> = if whole { program.block_ids().collect() } else { vec![block] };
            let demands = |program: &Program| -> Vec<(InstrId, Demand)> {
                let of_block =
                    |&block: &BlockId| program[block].instrs.iter().copied().zip(liveness.block_demand(program, block));
                blocks.iter().flat_map(of_block).collect()
            };
            let (before, now, after) = (demands(&stage.input), demands(program), demands(&stage.output));
            let run = now.len().div_ceil(MOST_POINTS).max(1);
            let chart = |part: fn(Demand) -> u32, limit| {
                let highest = |run: &[(InstrId, Demand)]| run.iter().map(|&(_, demand)| part(demand)).max();
                let [before, now, after] =
                    [&before, &now, &after].map(|all| all.chunks(run).filter_map(highest).collect());
                PressureChart { before, now, after, limit }
            };
            let scene = Scene { program, block, target, model };
            let place = |all: &[(InstrId, Demand)], wanted| all.iter().position(|&(id, _)| id == wanted);
            let cursor = spotlight.instrs.iter().find_map(|&id| {
                let (index, first) = (place(&now, id)?, before[place(&before, id)?].1);
                Some(PressureCursor {
                    point: (index / run) as u32,
                    sentence: figures::demand(&scene, id, first, now[index].1),
                })
            });
            Some(Pressure {
                block: program[block].name(),
                instructions: now.len() as u32,
                points: now
                    .chunks(run)
                    .filter_map(|run| Some(run.iter().max_by_key(|(_, demand)| demand.vgpr)?.0))
                    .collect(),
                charts: [
                    chart(|demand| demand.vgpr, limits.as_ref().map(|limits| limits.vgpr_limit)),
                    chart(|demand| demand.sgpr, limits.as_ref().map(|limits| limits.sgpr_limit)),
                ],
                cursor,
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Document, Options};

    fn pressure(text: &str, shader: usize, step: u32) -> Pressure {
        let session = Document::read(text).unwrap().run(shader, &[Pass::PreRa], &Options::default()).unwrap();
        session.pressure(Position { pass: Pass::PreRa, step }, None, Around::Decision, true).unwrap()
    }

    #[test]
    fn the_demand_before_scheduling_is_what_the_compiler_prints() {
        let log = include_str!("../../../tests/data/tiny-interlock.navi31.w64.log");
        let printed = log.lines().filter_map(|line| {
            let (vgprs, sgprs) = line.strip_prefix("\t(")?.split_once(" sgpr)")?.0.split_once(" vgpr,")?;
            Some((vgprs.trim().parse().ok()?, sgprs.trim().parse().ok()?))
        });
        let computed = (0..2).flat_map(|shader| {
            let [vgprs, sgprs] = pressure(log, shader, 0).charts;
            vgprs.before.into_iter().zip(sgprs.before)
        });
        assert_eq!(computed.collect::<Vec<_>>(), printed.collect::<Vec<(u32, u32)>>());
    }

    #[test]
    fn the_curve_of_the_step_goes_from_before_to_after() {
        let text = "; gpu: navi21
            s4: %1:s[0-3], v1: %2:v[0], v1: %3:v[1], v1: %4:v[2] = p_startpgm
            v1: %5 = v_mul_f32 %3, %4
            v4: %6 = buffer_load_dwordx4 %1, %2, 0 offen
            buffer_store_dwordx4 %1, %5, 0, %6 offen";
        let [first, moved] = [0, 2].map(|step| pressure(text, 0, step).charts[0].clone());
        assert_eq!(
            (&first.before[..], &first.after[..], first.limit),
            (&[3, 3, 5, 5][..], &[3, 6, 6, 5][..], Some(30))
        );
        assert_eq!((first.now, moved.now), (first.before, first.after));
    }
}
