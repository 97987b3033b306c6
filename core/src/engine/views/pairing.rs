//! Why two instructions are a VOPD pair, or are not.

use crate::compilers::aco::pairing::{self, Rules};
use crate::engine::run::{Session, Stage};
use crate::error::Error;
use crate::explain::{self, Scene};
use crate::ir::{BlockId, InstrId, Phase, Program};
use crate::pass::Pass;
use crate::passes::vopd;
use crate::trace::Trace;
use crate::trace::vopd::Course;
use crate::view::{Pairing, PairingOutcome, Selection};

/// A copy may have been lowered to many instructions. Only so many of each side are asked about.
const MOST_PER_SIDE: usize = 2;

impl Session {
    /// An answer for each half of the one with each half of the other. For one pair given twice, that is one answer.
    #[doc(hidden)]
    pub fn pairing(&self, selections: [Selection; 2]) -> Result<Vec<Pairing>, Error> {
        let first_hardware = || self.stages.iter().find(|stage| stage.input.phase == Phase::Hardware);
        let stage = self.stage(Pass::Vopd).or_else(first_hardware);
        let stage = stage.ok_or_else(|| Error::new("only hardware code has pairs, and no pass has run on any"))?;
        let mut program = stage.input.clone();
        let (mut sides, mut listed_pairs) = (Vec::new(), Vec::<[InstrId; 2]>::new());
        for (selection, which) in selections.into_iter().zip(["first", "second"]) {
            let mut ids = self.follow_all(selection, stage.pass);
            ids.retain(|&id| program.locate(id).is_some());
            listed_pairs.extend(ids.iter().filter_map(|&id| take_apart(&mut program, id)));
            ids.extend(
                listed_pairs.iter().filter(|pair| ids.contains(&pair[0])).map(|pair| pair[1]).collect::<Vec<_>>(),
            );
            ids.truncate(MOST_PER_SIDE);
            if ids.is_empty() {
                return Err(Error::new(format!(
                    "the {which} of the two is not in the code that pairing works on: another pass adds it, or it emits no code"
                )));
            }
            sides.push(ids);
        }
        let mut couples: Vec<[InstrId; 2]> = Vec::new();
        for (&a, &b) in sides[0].iter().flat_map(|a| sides[1].iter().map(move |b| (a, b))) {
            couples.extend((a != b && !couples.contains(&[b, a])).then_some([a, b]));
        }
        let mut answers: Vec<_> =
            couples.into_iter().filter_map(|ids| self.answer(stage, &program, ids, &listed_pairs)).collect();
        // If they are a pair, what each half would make of some other does not matter.
        if let Some(paired) = answers.iter().position(|answer| answer.outcome == PairingOutcome::Paired) {
            answers = vec![answers.swap_remove(paired)];
        }
        if answers.is_empty() { Err(Error::new("these are one and the same instruction")) } else { Ok(answers) }
    }

    fn answer(
        &self,
        stage: &Stage,
        program: &Program,
        ids: [InstrId; 2],
        listed_pairs: &[[InstrId; 2]],
    ) -> Option<Pairing> {
        let (target, model, (block, _)) = (&self.subject.target, &self.subject.model, program.locate(ids[0])?);
        let scene = Scene { program, block, target, model };
        let Some(rules) = Rules::of(target, model) else {
            return Some(explain::vopd::answer_without_pairs(&scene, ids));
        };
        let is_listed_half = |id| listed_pairs.iter().any(|pair| pair.contains(id));
        // The session's trace hides the type of its events, so the pass runs on this block once more.
        let mut trace = Trace::new(true);
        if stage.pass == Pass::Vopd && stage.left_alone.is_none() && !ids.iter().any(is_listed_half) {
            vopd::run_on_block(&mut stage.input.clone(), block, target, rules, &mut trace);
        }
        let mut inquiry = vopd::inquire(program, ids, rules, target.generation(), trace.steps())?;
        if listed_pairs.contains(&inquiry.instrs) {
            inquiry.course = Course::Paired;
        }
        Some(explain::vopd::answer(
            &scene,
            &inquiry,
            inquiry.step.and_then(|step| Some(first_step(stage, block)? + step)),
        ))
    }
}

fn first_step(stage: &Stage, block: BlockId) -> Option<usize> {
    (0..stage.step_count()).find(|&step| stage.narrative.block(step) == block)
}

/// If `id` is a pair, puts its halves in its place and returns their ids.
fn take_apart(program: &mut Program, id: InstrId) -> Option<[InstrId; 2]> {
    let ([first, second], (block, at)) = (pairing::singles(&program[id])?, program.locate(id)?);
    *program.instr_mut(id) = first;
    let second = program.add(second);
    program.blocks[block.index()].instrs.insert(at + 1, second);
    Some([id, second])
}
