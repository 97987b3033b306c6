use super::{flawless, in_aco_terms, listing, read};
use crate::ir::{BlockKind, Program};
use crate::target::Generation::*;
use crate::target::{Generations, WaveSize};
use crate::testing;
use crate::text::print;

fn edges(program: &Program) -> Vec<Vec<u32>> {
    program.blocks.iter().map(|block| block.linear_preds.clone()).collect()
}

fn names(text: &str) -> Vec<String> {
    let listing = listing(text);
    (0..listing.function_count()).map(|index| listing.function(index).name().unwrap_or("-").into()).collect()
}

#[test]
fn every_tools_listing_gives_the_same_loop() {
    let plain = flawless("s_mov_b32 s0, 0x100\ntop: v_add_f32 v3, v1, v2\ns_cbranch_scc1 top\ns_endpgm", "navi21", 64);
    assert_eq!(edges(&plain), [vec![], vec![0, 1], vec![1]]);
    assert!(plain.blocks[1].kind.contains(BlockKind::LOOP_HEADER));
    for text in [
        "BB0:\ns_mov_b32 s0, 0x100 ; be8003ff 00000100\nBB4:\nv_add_f32_e32 v3, v1, v2 ; 06060501\ns_cbranch_scc1 BB4 ; bf85fffe
         s_endpgm ; bfb00000 [PC=0x1040, off=64, size=4]\n^ SE0 SH0 CU1 SIMD0 WAVE2\n\n/* constant data */\n[000000] 3f800000",
        "a.o: file format elf64-amdgpu\nDisassembly of section .text:\n0000000000000000 <blur>:
         s_mov_b32 s0, 0x100 // 000000000000: BE8003FF 00000100\nv_add_f32_e32 v3, v1, v2// 000000000008: 06060501
         s_cbranch_scc1 65534 // 00000000000C: BF85FFFE <blur+0x8>\ns_endpgm // 000000000010: BF810000\ns_code_end\ns_code_end\n...",
        "0000000000000000 <blur>:\ns_mov_b32 s0, 0x100\n0000000000000008 <L0>:\nv_add_f32 v3, v1, v2\ns_cbranch_scc1 L0\ns_endpgm",
        ".text\nblur: ; @blur\n; %bb.0:\ns_mov_b32 s0, 0x100\n.LBB0_1:\n;;#ASMSTART\n.Ltmp0:\nv_add_f32 v3, v1, v2\n;;#ASMEND
         s_cbranch_scc1 .LBB0_1\n; %bb.2:\ns_endpgm\n.amdhsa_kernel blur\n.amdhsa_next_free_vgpr 4\n.end_amdhsa_kernel\n.Lfunc_end0:
         .amdgpu_metadata\n---\namdhsa.kernels:\n- .name: v_nop\n...\n.end_amdgpu_metadata",
        "s_mov_b32 s0, 0x100 ; encoding: [0xff,0x03,0x80,0xbe,0x00,0x01,0x00,0x00]
         v_add_f32_e32 v3, v1, v2 ; encoding: [0x01,0x05,0x06,0x06]\ns_cbranch_scc1 -2 ; encoding: [0xfe,0xff,0x85,0xbf]\ns_endpgm",
        "shader main\nasic(GFX10_3)\ntype(CS)\nsgpr_count(4)\nwave_size(64)\ns_mov_b32     s0, 0x00000100 // 000000000000: BE8003FF 00000100
         label_0008:\nv_add_f32     v3, v1, v2\ns_cbranch_scc1  label_0008\ns_endpgm\nend",
        "/*000000000000*/ s_mov_b32 s0, 0x100\n.L8_0:\n/*000000000008*/ v_add_f32 v3, v1, v2\n/*00000000000c*/ s_cbranch_scc1 .L8_0
         /*000000000010*/ s_endpgm",
        ".set acc, 2\nsize = 1 << 8\n/* two\nlines */\ns_mov_b32 s0, size\n1: v_add_f32 v[acc + 1], v[acc-1], v[acc]\ns_cbranch_scc1 1b\ns_endpgm",
        "s_mov_b32 s0, 256\nv_add_f32 v3, v1, v2\ns_cbranch_scc1 -2\ns_endpgm",
    ] {
        let program = flawless(text, "navi21", 64);
        assert_eq!((in_aco_terms(&program), edges(&program)), (in_aco_terms(&plain), edges(&plain)), "{text}");
        let again = flawless(&print::program(&program), "navi21", 64);
        assert_eq!((in_aco_terms(&again), edges(&again)), (in_aco_terms(&plain), edges(&plain)), "{text}");
    }
}

#[test]
fn a_numeric_target_becomes_a_label() {
    let program = flawless("s_cbranch_scc1 3\nv_fma_f32 v0, v1, v2, 0x1234\ns_endpgm", "navi21", 64);
    assert_eq!(
        print::program(&program),
        "\ts_cbranch_scc1 .Lline3\n\tv_fma_f32 v0, v1, v2, 0x1234\n.Lline3:\n\ts_endpgm\n"
    );
}

#[test]
fn a_target_outside_the_text_is_an_exit() {
    let (program, diagnostics) = read("s_cbranch_scc1 .LBB0_9\nv_nop", "navi21", 64);
    assert_eq!(edges(&program), [vec![], vec![0]]);
    assert_eq!((diagnostics[0].line, diagnostics[0].column), (1, 16));
    assert!(diagnostics[0].message.contains("not in the text"));
}

#[test]
fn functions_start_at_labels_that_nothing_reaches() {
    assert_eq!(
        names("a:\nv_nop\nmiddle:\ns_cbranch_scc0 out\ns_endpgm\nout:\ns_endpgm\nb:\ns_setpc_b64 s[0:1]"),
        ["a", "b"]
    );
    assert_eq!(names("BB0:\ns_endpgm\nBB0:\ns_endpgm"), ["-", "-"]);
    assert_eq!(names(".type a,@function\n.type b,@function\na:\ns_trap 2\nb:\ns_endpgm\ntable:\n.long 1"), ["a", "b"]);
}

#[test]
fn repeats_are_written_out() {
    assert_eq!(flawless("s_nop 0\n(then repeated 2 times)\nv_nop", "navi10", 64).instr_count(), 4);
    assert_eq!(flawless(".rept 2\n.rept 3\nv_nop\n.endr\ns_nop 0\n.endr", "navi10", 64).instr_count(), 8);
    for text in ["v_nop\n(then repeated 99999999999999999999999 times)", ".rept 1000000000\nv_nop\n.endr"] {
        let (program, diagnostics) = read(text, "navi10", 64);
        assert!(program.instr_count() <= 3);
        assert!(diagnostics[0].message.contains("repeats"));
    }
}

#[test]
fn what_is_not_decoded_stays_as_a_gap() {
    for line in [
        "(invalid instruction) ; d4000200",
        "integer addition + clamp",
        ".long 0x12345678 // unrecognized instruction",
        "...",
        "v_fma_f32 ...",
        "MY_MACRO v0, 4",
        ".if FAST",
    ] {
        let (program, diagnostics) = read(&format!("v_nop\n{line}\nv_nop"), "navi21", 64);
        assert_eq!(
            program.instrs().map(|(_, instr)| instr.is_opaque()).collect::<Vec<_>>(),
            [false, true, false],
            "{line}"
        );
        assert_eq!(diagnostics.iter().map(|diagnostic| diagnostic.line).collect::<Vec<_>>(), [2], "{line}");
    }
}

#[test]
fn a_stretch_without_its_end_hides_no_code() {
    assert_eq!(flawless(".amdhsa_kernel k\n.amdhsa_next_free_vgpr 4\nv_nop\ns_endpgm", "navi21", 64).instr_count(), 2);
    for opener in ["/* old", ".macro m"] {
        let diagnostics = read(&format!("v_nop\n{opener}\nv_nop"), "navi21", 64).1;
        assert_eq!(diagnostics.iter().map(|diagnostic| diagnostic.line).collect::<Vec<_>>(), [2]);
    }
}

#[test]
fn a_symbol_that_changes_is_printed_by_value() {
    let program = flawless(".set x, 1\nv_mov_b32 v[x], 0\n.set x, x+1\nv_mov_b32 v[x], 0", "navi21", 64);
    assert_eq!(testing::listing(&program), ["v_mov_b32 v[x], 0", "v_mov_b32 v[2], 0"]);
    assert_eq!(*program.prologue, ["\t.set x, 1"]);
}

#[test]
fn spelling_shows_the_target() {
    for (text, generations, wave) in [
        ("v_add_u32 v1, vcc, s0, v0", Generations::only(Gfx8), None),
        (
            "global_load_b32 v0, v1, s[0:1]\ns_barrier\ns_mov_b32 exec_lo, 0",
            Generations::between(Gfx11, Gfx11_5),
            Some(WaveSize::Wave32),
        ),
        (
            "s_mov_b32 exec_lo, 0\ns_wait_alu 0xfffe\ns_mov_b64 exec, 0",
            Generations::since(Gfx12),
            Some(WaveSize::Wave64),
        ),
        ("v_fmac_f32 v0, v1, v2\nv_accvgpr_read_b32 v0, a0", Generations::only(Gfx9), None),
    ] {
        let clues = listing(text).function(0).clues();
        assert_eq!(
            (clues.generations.last().unwrap().0, clues.wave.map(|(wave, _)| wave)),
            (generations, wave),
            "{text}"
        );
    }
}

#[test]
fn every_form_of_target_is_read() {
    for (header, chip, generic) in [
        (".amdgcn_target \"amdgpu9.42-amd-amdhsa-unknown-gfx942:sramecc+:xnack-\"", "gfx942", None),
        (".amd_amdgpu_isa \"amdgcn-mesa-mesa3d--gfx1030\"", "gfx1030", None),
        (".amdgcn_target \"amdgcn-amd-amdhsa--fiji\"", "gfx803", None),
        (".amdgcn_target \"amdgcn-amd-amdhsa-gfx906+xnack\"", "gfx906", None),
        (".amdgcn_target \"amdgpu9.0a-amd-amdhsa\"", "gfx90a", None),
        (".amdgcn_target \"amdgpu12.01-amd-amdhsa-unknown-\"", "gfx1201", None),
        (".amdgcn_target \"amdgpu9.4-amd-amdhsa\"", "gfx942", Some("gfx9-4-generic")),
        (".amdgcn_target \"amdgpu11-amd-amdhsa\"", "gfx1102", Some("gfx11-generic")),
        (".amdgcn_target \"amdgcn-amd-amdhsa--gfx10-3-generic\"", "gfx1030", Some("gfx10-3-generic")),
        (".hsa_code_object_isa 9, 0, 10, \"AMD\", \"AMDGPU\"", "gfx90a", None),
        (".hsa_code_object_isa\n.gpu Iceland", "gfx802", None),
        (".gpu GFX1000\n.arch_minor 3\n.arch_stepping 0", "gfx1030", None),
        (".gpu GFX1000\n.target \"amdgcn-amd-amdhsa--gfx1031\"", "gfx1031", None),
    ] {
        let listing = listing(&format!("{header}\ns_endpgm"));
        let function = listing.function(0);
        let named = (function.gpu().unwrap().unwrap().value.llvm_name, function.generic().map(|generic| generic.name));
        assert_eq!(named, (chip, generic), "{header}");
    }
}

#[test]
fn llvms_comments_mark_blocks_and_inline_assembly() {
    let text = "k:\n\tv_nop\n; %bb.1:\n\t;;#ASMSTART\n\ts_nop 1\nagain:\n\ts_cbranch_scc0 again\n\t;;#ASMEND\n\
                ; %bb.2:\n\t;;#ASMSTART\n\tv_nop\n\t;;#ASMEND\n\t;;#ASMSTART\n\tv_nop\n\t;;#ASMEND\n\ts_endpgm\n";
    let program = flawless(text, "navi21", 64);
    let statements: Vec<_> = program.instrs().map(|(_, instr)| instr.inline_asm).collect();
    assert_eq!(statements, [None, Some(0), Some(0), Some(1), Some(2), None]);
    assert_eq!(edges(&program), [vec![], vec![0], vec![1, 2], vec![2]]);
    assert_eq!(print::program(&program), text);
}
