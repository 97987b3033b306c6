//! LLVM's walker.
//!
//! It visits each block once, in listing order, and carries no state. At each instruction, every rule searches backwards
//! for the other half of its hazard. So a back edge leads into code that has no mitigations yet. Only GFX12's scalar
//! registers are different: `sgprs` is a second pass, which settles a state for each block first.
//!
//! `view` is how LLVM sees an instruction, and `blocks` how it sees the control flow. On CDNA, the rules in `vector`,
//! `scalar` and `matrix` each ask `spacing` for wait states, and one run of `s_nop` supplies the largest figure.

mod blocks;
mod export_priority;
mod lane_masks;
mod lds_direct;
mod leads;
mod matrix;
mod matrix_gfx908;
mod rdna;
mod scalar;
mod search;
mod sgprs;
mod shift;
mod spacing;
#[cfg(test)]
mod tests;
mod vector;
mod view;
mod visit;

use self::blocks::Blocks;
pub(super) use self::blocks::long_branches;
use self::spacing::Needs;
use self::visit::Visit;
use crate::compilers::Model;
use crate::compilers::llvm::hazards::is_modelled_on;
use crate::ir::{InstrId, Program};
use crate::target::{Features, Generation, Target};
use crate::trace::Trace;
use crate::trace::llvm_hazards::Event;

pub fn run(program: &mut Program, target: &Target, _: &Model, trace: &mut Trace<Event>) {
    debug_assert!(is_modelled_on(target.gpu));
    let blocks = Blocks::of(program);
    let mut visit = Visit::new(program, target, &blocks, trace);
    for block in visit.program.block_ids() {
        (visit.block, visit.at) = (block, 0);
        while visit.may_go_on()
            && let Some(&id) = visit.program[block].instrs.get(visit.at)
        {
            step(&mut visit, id);
            visit.statement = visit.program[id].inline_asm;
            visit.at += 1;
        }
    }
    if target.generation() == Generation::Gfx12 {
        sgprs::run(&mut visit);
    }
    visit.may_go_on();
}

/// Afterwards `visit.at` is the position of `id` again. What was put behind it is visited next.
#[inline(never)] // For speed: a browser optimises a function only for its next call.
fn step(visit: &mut Visit, id: InstrId) {
    let is_cdna = visit.target.gpu.has(Features::MFMA);
    match visit.program[id].inline_asm {
        statement @ Some(_) if is_cdna && statement != visit.statement => {
            let needs = statement_needs(visit);
            visit.pad(needs);
        }
        Some(_) => {}
        None if visit.blocks.unseen.contains(id.index()) => {}
        None if is_cdna => {
            // The shift's own padding is worked out before it is rewritten.
            let needs = cdna_needs(visit, id);
            for _ in 0..shift::rewrite(visit, id) {
                let needs = cdna_needs(visit, visit.current());
                visit.pad(needs);
                visit.at += 1;
            }
            visit.pad(needs);
        }
        None if visit.target.generation() < Generation::Gfx11 => rdna::denorm_mode(visit, id),
        None => {
            let instr = &*visit.program.shared(id);
            rdna::vcmpx_permlane(visit, instr);
            lds_direct::after_valu(visit, instr);
            lds_direct::after_access(visit, instr);
            rdna::partial_forwarding(visit, instr);
            rdna::trans_use(visit, instr);
            rdna::wmma(visit, instr);
            lane_masks::overwritten(visit, instr);
            export_priority::keep(visit, instr);
        }
    }
}

fn cdna_needs(visit: &Visit, id: InstrId) -> spacing::Found {
    let (mut needs, instr) = (Needs::new(visit, id), &visit.program[id]);
    scalar::replayed_run(&mut needs, instr);
    scalar::memory_operands(&mut needs, instr);
    vector::ask(&mut needs, instr);
    scalar::hardware_registers(&mut needs, instr);
    let uses_m0 = scalar::m0(&mut needs, instr);
    if visit.target.gpu.has(Features::CDNA2) {
        matrix::ask(&mut needs, instr);
    } else if !uses_m0 {
        matrix_gfx908::ask(&mut needs, instr);
    }
    needs.found
}

/// A statement of inline assembly is padded as a whole, in front.
fn statement_needs(visit: &Visit) -> spacing::Found {
    let mut needs = Needs::new(visit, visit.current());
    let statement = visit.program[visit.current()].inline_asm;
    let rest = visit.program[visit.block].instrs[visit.at..].iter();
    for &id in rest.take_while(|&&id| visit.program[id].inline_asm == statement) {
        needs.consumer = id;
        vector::overwrites_store_data(&mut needs, &visit.program[id]);
        vector::touches_part_write(&mut needs, &visit.program[id]);
    }
    needs.found
}
