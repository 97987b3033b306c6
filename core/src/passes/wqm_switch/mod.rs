//! Switches a pixel shader's helper lanes off around the memory accesses and exports that they must not run.
//!
//! Until now such an instruction is only *marked*, and reads two lane masks as operands. Each row of them with the same
//! masks is a *group*, and gets one write of `exec` before it and one after.

mod makers;
#[cfg(test)]
mod tests;

use self::makers::Makers;
use crate::compilers::Model;
use crate::compilers::aco::helper_lanes::{self, Masks};
use crate::ir::{BlockId, InstrId, Program, Reg, RegRange};
use crate::target::Target;
use crate::trace::wqm_switch::{Event, Form};
use crate::trace::{LeftAlone, Trace};

pub fn run(program: &mut Program, target: &Target, model: &Model, trace: &mut Trace<Event>) {
    if !model.lowering.switches_wqm {
        return trace.leave_alone(LeftAlone::NotInRelease);
    }
    for block in program.block_ids() {
        let (mut makers, mut at) = (Makers::new(RegRange::lane_mask(Reg::EXEC_LO, target.wave)), 0);
        while let Some(&id) = program[block].instrs.get(at) {
            let Some(masks) = Masks::of(&program[id]) else {
                makers.pass_over(program, id);
                at += 1;
                continue;
            };
            let form = makers.form_for(program, masks);
            at = switch(program, block, at, masks, form, trace);
            makers.pass_group(id);
        }
    }
}

/// The group starts at position `at`. Returns the position that follows the switch back.
fn switch(
    program: &mut Program,
    block: BlockId,
    mut at: usize,
    masks: Masks,
    form: Form,
    trace: &mut Trace<Event>,
) -> usize {
    let is_member = |id: &InstrId| Masks::of(&program[*id]) == Some(masks);
    let members: Vec<_> = program[block].instrs[at..].iter().copied().take_while(is_member).collect();
    let [off, on] = match form {
        Form::Plain { .. } => masks.plain_switches(),
        Form::Folded { and, copy } => {
            for maker in copy.into_iter().chain([and]) {
                if let Some(position) = program[block].instrs[..at].iter().rposition(|&id| id == maker) {
                    trace.remove(program, block, position);
                    at -= 1;
                }
            }
            masks.folded_switches(program[and].operands[0].clone())
        }
    };
    for &member in &members {
        trace.rewrite(program, member, helper_lanes::unmarked(&program[member]));
    }
    let end = at + 1 + members.len();
    let (before, after) = (trace.insert(program, block, at, off), trace.insert(program, block, end, on));
    trace.record(block, || Event { members, masks, before, after, form });
    end + 1
}
