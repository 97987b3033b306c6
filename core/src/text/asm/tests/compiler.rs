//! The driver's disassembly against the compiler's own listing of the same shader.

use super::read;
use crate::ir::{AluDelay, Depctr, Format, Instr, Reg, WaitCounts};
use crate::testing;

/// What the passes ask of an instruction. A range of image addresses and a list of neighbours assemble alike.
fn essence(instr: &Instr) -> String {
    let regs = |regs: &mut dyn Iterator<Item = Reg>| regs.map(|reg| reg.to_string()).collect::<Vec<_>>().join("+");
    let results: Vec<_> = instr.definition_regs().map(|range| regs(&mut range.iter())).collect();
    let fixed = instr.operands.len() - instr.image_addresses().len();
    let kind = |operand: &crate::ir::Operand| match operand.reg() {
        Some(range) => regs(&mut range.iter()),
        None => operand.is_constant().to_string(),
    };
    let operands: Vec<_> = instr.operands[..fixed].iter().map(kind).collect();
    let addresses =
        regs(&mut instr.image_addresses().iter().filter_map(|address| address.reg()).flat_map(|range| range.iter()));
    let waits = (WaitCounts::of(instr), Depctr::of(instr), AluDelay::of(instr), instr.message());
    let numbers = ["imm", "offset", "wait_exp", "wait_vdst", "wait_vsrc"].map(|name| instr.modifiers.number(name));
    let is_sdwa = ["dst_sel", "src0_sel", "src1_sel"].iter().any(|name| instr.modifiers.value(name).is_some());
    let kinds = (instr.is_dpp(), is_sdwa, instr.is_gds(), instr.export_target(), instr.has_sampler());
    format!("{results:?} {} {operands:?} {addresses} {waits:?} {numbers:?} {kinds:?}", instr.name())
}

/// How many instructions were compared, and those that differ.
fn compare(assembly: &str, aco: &str, gpu: &str, lanes: u32) -> (usize, Vec<(Format, String)>) {
    let (ours, theirs) = (read(assembly, gpu, lanes).0, testing::aco(aco));
    let is_shared =
        |(_, instr): &(_, &Instr)| !instr.is_pseudo() && !matches!(instr.name(), "s_nop" | "s_inst_prefetch");
    let pairs: Vec<_> = ours.instrs().filter(is_shared).zip(theirs.instrs().filter(is_shared)).collect();
    assert_eq!(pairs.len(), theirs.instrs().filter(is_shared).count());
    let mut differences = Vec::new();
    for ((_, our), (_, their)) in pairs.iter().filter(|(_, (_, their))| !their.name().starts_with("p_")) {
        let our_target = our.branch_targets().next().map(|number| ours.blocks[number as usize].name());
        let their_target = their.branch_targets().next().map(|number| format!("BB{number}"));
        if essence(our) != essence(their) || our_target != their_target {
            differences.push((our.format(), format!("{:?}\n{}\n{}", our.written, essence(our), essence(their))));
        }
    }
    (pairs.len(), differences)
}

#[test]
fn each_line_means_what_the_compiler_listed() {
    macro_rules! case {
        ($name:literal) => {
            (
                include_str!(concat!("../../../../tests/data/asm/", $name, ".s")),
                include_str!(concat!("../../../../tests/data/asm/", $name, ".aco")),
            )
        };
    }
    for ((assembly, aco), gpu, lanes) in
        [(case!("bindless.navi31"), "navi31", 32), (case!("bindless.navi10"), "navi10", 64)]
    {
        let (count, differences) = compare(assembly, aco, gpu, lanes);
        assert!(count > 50);
        assert_eq!(differences, []);
    }
}
