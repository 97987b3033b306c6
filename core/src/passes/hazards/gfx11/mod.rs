//! The hazards of GFX11, GFX11.5 and GFX12.

mod in_flight;
mod scalar;
mod waits;

use super::classes;
use super::visit::{QUEUES, Visit, nop, wait_for};
use crate::ir::DepctrField::{SaSdst, VaSdst, VaVcc, VaVdst, VmVsrc};
use crate::ir::{Definition, Format, Instr, Modifiers, Opcode, Operand, Reg, RegRange};
use crate::rules::HazardRule::{DeallocVgprsNop, ResolveAllGfx11};
use crate::target::Generation;
use crate::trace::hazards::{Detail, Finding, Relief, Watch};
use waits::Waits;

const TRANSCENDENTALS: [Watch; 2] = [Watch::TransResult, Watch::TransPipe];

#[inline(never)]
pub fn apply(visit: &mut Visit, instr: &Instr) {
    dealloc_vgprs(visit, instr);
    vcmpx_permlane(visit, instr);
    let mut waits = Waits::of(visit.current, instr);
    if let Some(forced) = visit.force_wait() {
        // It waits for everything, but the compiler takes note of only these.
        waits.add(forced, [VaVdst, VmVsrc, SaSdst]);
    }
    in_flight::lds_direct_valu(visit, instr, &mut waits);
    if visit.generation == Generation::Gfx12 {
        scalar::read_sgpr(visit, instr, &mut waits);
    } else {
        let has_trans_hazard = visit.generation == Generation::Gfx11;
        if has_trans_hazard {
            check_trans_use(visit, instr, &mut waits);
        }
        if visit.target.is_wave64() {
            in_flight::partial_forwarding(visit, instr, &mut waits);
            scalar::mask_write(visit, instr, &mut waits);
        }
        if has_trans_hazard {
            track_transcendentals(visit, instr, &waits);
        }
    }
    lds_direct_vmem(visit, instr, &mut waits);
    wmma(visit, instr);
}

pub fn resolve(visit: &mut Visit) {
    let written = visit.state.of(Watch::ValuWritten);
    let [in_vcc, elsewhere] = [true, false]
        .map(|vcc| visit.findings_among(written.iter().filter(|entry| entry.reg.is_some_and(Reg::is_vcc) == vcc)));
    let reasons = [
        (VaVdst, Vec::from_iter(in_flight::unfinished_valu(visit))),
        (SaSdst, visit.findings(&[Watch::SaluWritten])),
        (VaVcc, in_vcc),
        (VaSdst, elsewhere),
        (VmVsrc, visit.findings(&QUEUES)),
    ];
    visit.resolve(ResolveAllGfx11, vector_nop, visit.findings(&[Watch::Vcmpx, Watch::Product]));
    let wait = wait_for(reasons.iter().filter(|(_, findings)| !findings.is_empty()).map(|&(field, _)| field));
    visit.resolve(ResolveAllGfx11, || wait, reasons.into_iter().flat_map(|(_, findings)| findings).collect());
    if visit.resolve(ResolveAllGfx11, mask_retirement, visit.findings(&[Watch::Mask])) {
        let culprit = Some(visit.program[visit.block].instrs[visit.at - 1]);
        let finding = Finding { culprit, reg: Some(Reg::FIRST_VGPR), ..Finding::bare(ResolveAllGfx11) };
        visit.resolve(ResolveAllGfx11, || wait_for([VaVdst]), vec![finding]);
    }
    visit.state.keep_only(Watch::Exposed);
}

fn dealloc_vgprs(visit: &mut Visit, instr: &Instr) {
    if instr.name() == "s_sendmsg" && instr.message() == Some("dealloc_vgprs") {
        let before = visit.program[visit.block].instrs[..visit.at].last();
        if before.is_none_or(|&before| visit.program[before].name() != "s_nop") {
            visit.mitigate(nop(1), vec![Finding::bare(DeallocVgprsNop)]);
        }
    }
}

fn vcmpx_permlane(visit: &mut Visit, instr: &Instr) {
    if classes::is_exec_compare(instr) {
        visit.arm_flag(Watch::Vcmpx);
    } else {
        part_by_valu(visit, Watch::Vcmpx, instr);
    }
}

fn wmma(visit: &mut Visit, instr: &Instr) {
    part_by_valu(visit, Watch::Product, instr);
    if classes::is_matrix_multiply(instr) {
        visit.arm(Watch::Product, instr.writes(), None);
    }
}

/// For the hazards that only the very next VALU can trigger.
fn part_by_valu(visit: &mut Visit, watch: Watch, instr: &Instr) {
    if let Some(entry) = visit.triggered(&[watch], instr) {
        visit.mitigate(vector_nop(), vec![visit.finding(entry)]);
    }
    if instr.is_valu() {
        visit.clear(&[watch], Relief::Valu);
    }
}

fn check_trans_use(visit: &mut Visit, instr: &Instr, waits: &mut Waits) {
    // Where paths have joined, the two ages can be those of different registers.
    if !waits.has(VaVdst)
        && let [Some(result), Some(pipe)] = TRANSCENDENTALS.map(|watch| visit.triggered(&[watch], instr))
    {
        let finding = Finding { detail: Detail::TranscendentalsSince(pipe.age), ..visit.finding(result) };
        waits.add(visit.mitigate(wait_for([VaVdst]), vec![finding]), [VaVdst]);
    }
}

fn track_transcendentals(visit: &mut Visit, instr: &Instr, waits: &Waits) {
    waits.clear(visit, VaVdst, &TRANSCENDENTALS, |_| true);
    if !instr.is_valu() {
        return;
    }
    visit.age(&[Watch::TransResult], visit.current, 1);
    if instr.is_transcendental() {
        visit.age(&[Watch::TransPipe], visit.current, 1);
        visit.report_outrun();
        let results = instr.writes().filter(|reg| reg.is_vector());
        visit.arm_quietly(Watch::TransPipe, results.clone());
        visit.arm(Watch::TransResult, results, None);
    }
}

fn lds_direct_vmem(visit: &mut Visit, instr: &Instr, waits: &mut Waits) {
    if !waits.has(VmVsrc)
        && let Some(entry) = visit.triggered(&QUEUES, instr)
    {
        let finding = visit.finding(entry);
        if visit.generation == Generation::Gfx12 {
            visit.tighten("wait_vsrc", 0, finding);
            waits.add(visit.current, [VmVsrc]);
        } else {
            waits.add(visit.mitigate(wait_for([VmVsrc]), vec![finding]), [VmVsrc]);
        }
    }
    if waits.has(VmVsrc) {
        waits.clear(visit, VmVsrc, &QUEUES, |_| true);
    } else if instr.is_valu() {
        visit.clear(&QUEUES, Relief::Valu);
    } else if instr.is_export() {
        visit.clear(&QUEUES, Relief::Export);
    } else if instr.is_vector_memory() || instr.is_ds() {
        let used = instr.writes().chain(instr.reads()).filter(|reg| reg.is_vector());
        if instr.format() == Format::Flat {
            visit.arm_quietly(Watch::Lds, used.clone());
        }
        visit.arm(queue_of(instr, visit.generation), used, None);
    } else {
        visit.drain_queues(instr);
    }
}

fn queue_of(access: &Instr, generation: Generation) -> Watch {
    let samples = access.format() == Format::Mimg && access.operands.get(1).is_some_and(|it| !it.is_undefined());
    match access.name() {
        _ if access.is_ds() => Watch::Lds,
        _ if access.definitions.is_empty() => Watch::Store,
        _ if generation < Generation::Gfx12 => Watch::Load,
        "image_bvh64_intersect_ray" => Watch::Bvh,
        name if samples || name == "image_msaa_load" => Watch::Sample,
        _ => Watch::Load,
    }
}

fn vector_nop() -> Instr {
    Instr::bare("v_nop", Modifiers::default())
}

/// A VALU that reads an SGPR and changes nothing.
pub fn mask_retirement() -> Instr {
    let [vgpr, sgpr] = [Reg::FIRST_VGPR, Reg(0)].map(RegRange::single);
    let operands = [vgpr, sgpr, sgpr].map(Operand::reading).to_vec();
    Instr::new(Opcode::named("v_xor3_b32"), vec![Definition::new(vgpr)], operands, Modifiers::default())
}
