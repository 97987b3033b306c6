use std::io::Write;
use std::process::{Command, Stdio};

use super::*;
use crate::target::Gpu;

const DEPCTR: &str = "s_waitcnt_depctr";

#[test]
fn reads_numbers_and_both_spellings() {
    for (opcode, generation, text, bits) in [
        (DEPCTR, "GFX11", "4095", 0x0fff),
        (DEPCTR, "GFX11", "0fff", 0x0fff),
        (DEPCTR, "GFX11", "FFE3", 0xffe3),
        (DEPCTR, "GFX11", "0x0f9f", 0x0f9f),
        (DEPCTR, "GFX11", "va_vdst(0) sa_sdst(0)", 0x0ffe),
        (DEPCTR, "GFX11", "depctr_va_vdst(0)", 0x0f9f),
        (DEPCTR, "GFX10", "depctr_vm_vsrc(0)", 0xff03),
        (DEPCTR, "GFX12", "s_wait_alu 0xfffd ; bf88fffd", 0xfffd),
        ("s_waitcnt", "GFX9", "vmcnt(17)", 0x4f71),
        ("s_waitcnt", "GFX11", "s_waitcnt lgkmcnt(0)", 0xfc07),
        ("s_delay_alu", "GFX11", "instid0(VALU_DEP_2) | instskip(NEXT) | instid1(SALU_CYCLE_1)", 0x0492),
        ("s_delay_alu", "GFX11", "valu_dep_2 next salu_cycle_1", 0x0492),
        ("s_delay_alu", "GFX11", "instid1(VALU_DEP_1)", 0x0080),
        ("s_delay_alu", "GFX11", "0092", 0x0092),
        ("s_wait_loadcnt_dscnt", "GFX12", "dscnt(0) loadcnt(1)", 0x0100),
    ] {
        assert_eq!(decode(opcode, generation, text).immediate.map(|read| read.bits), Ok(bits), "{text}");
    }
}

#[test]
fn a_whole_instruction_selects_its_own_kind() {
    let found = decode(DEPCTR, "GFX9", "s_delay_alu instid0(VALU_DEP_1)");
    assert_eq!((found.opcode.as_str(), found.generation.as_str()), ("s_delay_alu", "GFX11"));
    assert_eq!(decode("s_waitcnt", "GFX11", "s_wait_alu 0xfffe").generation, "GFX12");
}

#[test]
fn the_typed_number_stays_and_both_fillings_are_named() {
    for text in ["0x0fff", "0x0f9f", "0x0fbf"] {
        let read = decode(DEPCTR, "GFX11", text).immediate.unwrap();
        assert_eq!(format!("{:#06x}", read.bits), text);
        assert!(read.notes[0].contains("`0x0fff`") && read.notes[0].contains("`0x0f9f`"), "{:?}", read.notes);
    }
}

#[test]
fn says_what_it_cannot_read() {
    for text in ["", "0x10000", "va_vdst(16)", "nonsense(", "s_nop 0", "s_", "-é", "va_vdst(0) va_vdst(1)"] {
        assert!(decode(DEPCTR, "GFX11", text).immediate.is_err(), "{text}");
    }
    for text in ["s_waitcnt vmcnt(0)&lgkmcnt(99)", "s_waitcnt vmcnt( 64 )", "depctr_hold_cnt(0)"] {
        assert!(decode(DEPCTR, "GFX10", text).immediate.is_err(), "{text}");
    }
    assert!(decode(DEPCTR, "GFX11", "BF89FC07").immediate.is_err_and(|why| why.contains("`0xFC07`")));
    assert!(decode("s_nop", "GFX11", "0").immediate.is_err());
}

/// Each opcode on each of its generations, with every value of every field.
fn variations() -> Vec<(&'static str, String, Vec<Immediate>)> {
    let mut all = Vec::new();
    for (opcode, start) in IMMEDIATES {
        for generation in decode(opcode, "", start).generations {
            let read = |text: &str| decode(opcode, &generation, text).immediate.unwrap();
            let (start, mut varied) = (read(start), Vec::new());
            for (index, (field, names)) in start.fields.iter().enumerate() {
                for value in 0..names.len() as u16 {
                    varied.push(read(&start.with(index, value).to_string()));
                    assert_eq!(varied[varied.len() - 1].fields[index].0.value, value, "{opcode} {}", field.name);
                }
            }
            all.push((opcode, generation, varied));
        }
    }
    all
}

#[test]
fn every_value_of_every_field_comes_back_from_its_text() {
    for (opcode, generation, varied) in variations() {
        for immediate in varied {
            assert_eq!(decode(opcode, &generation, &immediate.assembly).immediate, Ok(immediate));
        }
    }
}

#[test]
fn a_lone_second_condition_stays_the_second_in_a_program() {
    let hint = AluDelay::from_bits(0x0080);
    assert_eq!(AluDelay::of(&hint.to_instr()), Some(hint));
}

/// For each line, the assembler's own spelling and its immediate, or nothing if it is refused.
fn assemble(lines: &[String], generation: &str) -> Vec<Option<(String, u16)>> {
    let generation = Generations::since(Generation::Gfx8).iter().find(|known| known.to_string() == generation).unwrap();
    let mut tool = Command::new("llvm-mc-22");
    tool.args(["-triple=amdgcn", "-show-encoding", &format!("-mcpu={}", Gpu::typical(generation).llvm_name)]);
    let mut child = tool.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let text: String = lines.iter().enumerate().map(|(number, line)| format!("line{number}:\n{line}\n")).collect();
    child.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
    let printed = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    let encoded = |part: &str| {
        let (code, bytes) = part.split_once(':')?.1.split_once("; encoding: [")?;
        let byte = |at: usize| u8::from_str_radix(&bytes[5 * at + 2..5 * at + 4], 16).unwrap();
        Some((code.trim().to_owned(), u16::from_le_bytes([byte(0), byte(1)])))
    };
    let found: Vec<_> = printed.split("line").skip(1).map(encoded).collect();
    assert_eq!(found.len(), lines.len());
    found
}

#[test]
#[ignore = "needs llvm-mc-22"]
fn agrees_with_llvm_mc_both_ways_on_each_generation() {
    let mut random = fastrand::Rng::with_seed(1);
    for (opcode, generation, mut varied) in variations() {
        let read = |text: &str| decode(opcode, &generation, text).immediate;
        varied.extend((0..300).map(|_| read(&random.u16(..).to_string()).unwrap()));
        let ours: Vec<_> = varied.iter().map(|immediate| immediate.assembly.clone()).collect();
        let mut texts = Vec::new();
        for (immediate, theirs) in varied.iter().zip(assemble(&ours, &generation)) {
            let (spelling, bits) = theirs.unwrap_or_else(|| panic!("{generation} refuses {}", immediate.assembly));
            assert_eq!(bits, immediate.bits, "{generation} {}", immediate.assembly);
            texts.push(spelling);
        }

        let names: &[&str] = match opcode {
            "s_waitcnt" => &["vmcnt", "expcnt", "lgkmcnt", "vmcnt_sat", "vscnt", "loadcnt", "vmcnt(0)&lgkmcnt"],
            DEPCTR => &["depctr_va_vdst", "depctr_hold_cnt", "depctr_vm_vsrc", "depctr_va_sdst(1) depctr_va_sdst"],
            "s_delay_alu" => &["instid0", "instid1", "instskip", "instid2", "instid0(VALU_DEP_1) | instid0"],
            _ => &[],
        };
        for value in "0|1|2|7|8|15|16| 63 | 64 |99|-1|1+1|NO_DEP|VALU_DEP_2|VALU_DEP_5|SALU_CYCLE_3|SKIP_4".split('|') {
            texts.extend(names.iter().map(|name| format!("{opcode} {name}({value})")));
        }
        texts.retain(|text| !text.contains("/*"));
        for (text, theirs) in texts.iter().zip(assemble(&texts, &generation)) {
            assert_eq!(read(text).ok().map(|ours| ours.bits), theirs.map(|(_, bits)| bits), "{generation} {text}");
        }
    }
}
