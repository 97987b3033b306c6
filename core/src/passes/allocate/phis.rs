//! What each block has to move for the phis of its successors.

use rustc_hash::FxHashMap;

use super::assign::Registers;
use super::moves::Moves;
use crate::ir::{BlockId, Flow, InstrId, Op, Program, RegRange};
use crate::trace::GaveUp;

pub struct Feed {
    pub successor: BlockId,
    /// Whether it is for lanes, which is `p_phi`, or for the wave.
    pub logical: bool,
    pub moves: Moves,
}

pub struct Phis {
    /// For each block.
    pub feeds: Vec<Vec<Feed>>,
    /// The phis whose operands travel in a register of their own, because the result's could still be in use.
    pub carriers: FxHashMap<InstrId, RegRange>,
}

pub fn plan(program: &Program, registers: &mut Registers) -> Result<Phis, GaveUp> {
    let flow = Flow::of(program);
    let mut logical_successors = vec![0u32; program.blocks.len()];
    program
        .block_ids()
        .flat_map(|block| flow.logical_preds(block))
        .for_each(|pred| logical_successors[pred.index()] += 1);
    let mut phis = Phis { feeds: program.blocks.iter().map(|_| Vec::new()).collect(), carriers: FxHashMap::default() };
    for successor in program.block_ids() {
        for (id, phi) in program.instrs_of(successor).filter(|(_, instr)| instr.is_phi()) {
            let Some(result) = phi.definitions.first().map(|definition| definition.place) else { continue };
            let Some(mut target) = registers.of(result) else { continue };
            let logical = phi.op() == Op::P_PHI;
            let numbers = program[successor].preds_of_phi(phi);
            let edges =
                numbers.iter().zip(&phi.operands).filter_map(|(&pred, it)| Some((flow.block_numbered(pred)?, it)));
            let forks = |pred: BlockId| {
                if logical { logical_successors[pred.index()] > 1 } else { flow.linear_succs(pred).len() > 1 }
            };
            // The operands need a spare register in two cases. If a predecessor forks, its move also runs on the way to
            // another block. And a scalar that is set on a lane's path must survive the blocks that only the wave visits.
            if edges.clone().any(|(pred, _)| forks(pred)) || logical == result.class.is_linear() {
                target = RegRange { bits: target.bits, ..registers.take_spare(result.class)? };
                phis.carriers.insert(id, target);
            }
            for (pred, operand) in edges {
                let feeds = &mut phis.feeds[pred.index()];
                let known =
                    feeds.iter().rev().take(2).position(|feed| (feed.successor, feed.logical) == (successor, logical));
                let at = known.map_or(feeds.len(), |from_end| feeds.len() - 1 - from_end);
                feeds.extend(known.is_none().then(|| Feed { successor, logical, moves: Moves::default() }));
                feeds[at].moves.add_value(target, &registers.at_home(operand));
            }
        }
    }
    Ok(phis)
}
