//! A move that the user tries: how far the rules let it go, and what it would change.

use crate::analysis::liveness::Demand;
use crate::compilers::aco::hazard_query::Direction;
use crate::compilers::aco::leeway::{self, Leeway};
use crate::compilers::aco::liveness::Liveness;
use crate::compilers::aco::memory_model::MemoryModel;
use crate::engine::run::{Session, Stage, finishing_passes, late_passes};
use crate::error::Error;
use crate::explain::{self, Scene};
use crate::ir::{BlockId, Edit, InstrId, Phase, Program};
use crate::sorting::Arrange;
use crate::view::{Position, Prose, Trial, TrialEnd};

const DIRECTIONS: [Direction; 2] = [Direction::Up, Direction::Down];

impl Session {
    /// Moves `id` by `rows` of the listing at `at`, or as far towards that as it may go.
    #[doc(hidden)]
    pub fn try_move(&self, at: Position, id: InstrId, rows: i32) -> Result<Trial, Error> {
        let stage = self.stage(at.pass).ok_or_else(|| Error::new("that pass has not run"))?;
        stage.program_at(at.step as usize, |shown| self.trial(stage, shown, id, rows))
    }

    fn trial(&self, stage: &Stage, shown: &Program, id: InstrId, rows: i32) -> Result<Trial, Error> {
        let subject = &self.subject;
        let (block, shown_at) = shown.locate(id).ok_or_else(|| Error::new("it is not in the program at this step"))?;
        let liveness = stage.pressure(subject).map(|(liveness, _)| liveness);
        let mut program = shown.clone();
        if program.phase == Phase::Hardware {
            finishing_passes().rev().for_each(|pass| subject.undo(pass, &mut program));
        } else if liveness.is_none() {
            return Err(Error::new(
                "moves can be tried in ACO's schedulers and in hardware code, but not in this pass",
            ));
        }
        let (_, at) = program
            .locate(id)
            .ok_or_else(|| Error::new("it follows from the order of the others; move one of those"))?;

        let memory = MemoryModel::of(&program, &subject.target, &subject.model);
        let leeways = DIRECTIONS.map(|direction| leeway::of(&program, block, at, direction, liveness, memory));
        // The listing may have waits and delays between the instructions that can be crossed.
        let mut distances = vec![None; program.id_count()];
        for (position, held) in shown[block].instrs.iter().enumerate() {
            distances[held.index()] = Some(position.abs_diff(shown_at) as u32);
        }
        let reach = |leeway: &Leeway| leeway.crossed.iter().rev().find_map(|id| distances[id.index()]).unwrap_or(0);
        // The rows at which it can land. A move onto a wait or delay goes on to the next of them.
        let stops =
            |side: usize| leeways[side].crossed.iter().filter_map(|id| distances[id.index()]).map(|rows| rows as i32);
        let mut landings: Vec<i32> = stops(0).map(|rows| -rows).chain([0]).chain(stops(1)).collect();
        landings.arrange();
        let landing = match rows {
            ..0 => landings.partition_point(|&stop| stop <= rows).saturating_sub(1),
            _ => landings.partition_point(|&stop| stop < rows).min(landings.len() - 1),
        };
        let rows = landings[landing];
        let nudges = [landing.saturating_sub(1), (landing + 1).min(landings.len() - 1)].map(|next| landings[next]);
        let way = &leeways[usize::from(rows > 0)];
        let is_within = |id: &&InstrId| distances[id.index()].is_none_or(|distance| distance <= rows.unsigned_abs());
        let crossed = if rows == 0 { 0 } else { way.crossed.iter().take_while(is_within).count() };

        let to = if rows > 0 { at + crossed } else { at - crossed };
        let mut moved = program.clone();
        moved.apply(Edit::Move { block, from: at, to });
        let effect = match liveness {
            _ if crossed == 0 => Vec::new(),
            Some(liveness) => pressure_effect([&program, &moved], block, at.min(to)..=at.max(to), liveness),
            None => self.cycle_effect([&program, &moved])?,
        };
        let scene = Scene { program: &program, block, target: &subject.target, model: &subject.model };
        let ends = [0, 1].map(|side| TrialEnd {
            rows: reach(&leeways[side]),
            culprit: leeways[side].end.map(|(culprit, _)| culprit),
            sentence: explain::leeway::end(&scene, &leeways[side], DIRECTIONS[side], id),
        });
        let above: usize = shown.blocks[..block.index()].iter().map(|block| block.instrs.len() + 1).sum();
        Ok(Trial { row: (above + 1 + shown_at) as u32, rows, nudges, ends, effect })
    }

    /// Both orders get their waits, mitigations and delays afresh.
    fn cycle_effect(&self, programs: [&Program; 2]) -> Result<Vec<Prose>, Error> {
        let finish = |program: &Program| {
            let finished = self.subject.run_unrecorded(program.clone(), late_passes())?;
            let latency = self.subject.estimate(&finished, true).latency;
            Ok::<_, Error>((latency.round() as i64, finished.instr_count() as i64))
        };
        let (before, after) = (finish(programs[0])?, finish(programs[1])?);
        Ok(vec![
            explain::leeway::change("Estimated cycles", before.0, after.0),
            explain::leeway::change("Instructions, with waits and delays derived again", before.1, after.1),
        ])
    }
}

fn pressure_effect(
    programs: [&Program; 2],
    block: BlockId,
    span: std::ops::RangeInclusive<usize>,
    liveness: &Liveness,
) -> Vec<Prose> {
    let [before, after] = programs.map(|program| {
        liveness.block_demand(program, block)[span.clone()].iter().copied().fold(Demand::default(), Demand::max)
    });
    vec![
        explain::leeway::change("Most VGPRs along the way", before.vgpr.into(), after.vgpr.into()),
        explain::leeway::change("Most SGPRs along the way", before.sgpr.into(), after.sgpr.into()),
    ]
}
