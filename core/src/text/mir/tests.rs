use super::print;
use crate::ir::{AssemblyEffects, Dialect, MachineInstr, Program, RegRange, Register};
use crate::testing::mir;
use crate::text::{Paste, Severity, Shader, log};

const FILE: &str = include_str!("../../../tests/data/mir/store_restrict.gfx1030.mir");

const DUMP: &str = "\
# *** IR Dump Before Machine Instruction Scheduler (machine-scheduler) ***:
# Machine code for function k: NoPHIs, TracksLiveness
Function Live Ins: $vgpr0 in %3

0B\tbb.0.entry:
\t  successors: %bb.2(0x80000000); %bb.2(100.00%)
\t  liveins: $vgpr0, $sgpr4_sgpr5:0x000000000000000F
16B\t  %3:vgpr_32(s32) = COPY $vgpr0
32B\t  INLINEASM &\"v_mov $0, $1 ; x = y\" [sideeffect] [maystore], $0:[regdef:VGPR_32], def %4:vgpr_32, $1:[reguse:VGPR_32], %3:vgpr_32

48B\tbb.2:
\t; predecessors: %bb.0
64B\t  S_ENDPGM 0

# End machine code for function k.
";

fn shaders(text: &str) -> Vec<Shader> {
    let paste = Paste::clean(text.into()).unwrap();
    log::split(&paste, None, &mut Default::default())
        .unwrap()
        .iter()
        .map(|entry| Shader::read(&paste, entry).unwrap())
        .collect()
}

fn detail(program: &Program, index: usize) -> &MachineInstr {
    program.instrs().nth(index).unwrap().1.machine.as_ref().unwrap()
}

#[test]
fn a_file_prints_back_as_it_was_written() {
    let lines =
        |text: &str| Vec::from_iter(text.lines().map(str::trim_end).filter(|line| !line.is_empty()).map(str::to_owned));
    assert_eq!(lines(&print::program(&mir(FILE))), lines(FILE));
    assert_eq!(shaders(FILE)[0].stated.gpu.unwrap().value.llvm_name, "gfx1030");
}

#[test]
fn each_function_of_a_file_is_a_shader() {
    let text =
        "---\nname: one\nbody: |\n  bb.0:\n    S_NOP 0\n...\n---\nname: 'two'\nbody: |\n  bb.0:\n    S_ENDPGM 0\n...\n";
    let names: Vec<_> = log::split(&Paste::clean(text.into()).unwrap(), None, &mut Default::default())
        .unwrap()
        .into_iter()
        .filter_map(|entry| entry.name)
        .collect();
    assert_eq!(names, ["one", "two"]);
    assert_eq!(
        print::program(&shaders(text)[1].programs[0]),
        "---\nname: 'two'\nbody: |\n  bb.0:\n    S_ENDPGM 0\n...\n"
    );
}

#[test]
fn a_dump_loses_its_slot_indices_and_keeps_its_meaning() {
    let program = mir(DUMP);
    assert_eq!(program.blocks[1].linear_preds, [0]);
    assert_eq!(program.machine.as_ref().unwrap().blocks[0].live_ins.len(), 2);
    let assembly = detail(&program, 1);
    assert_eq!(assembly.inline_assembly, AssemblyEffects::SIDE_EFFECTS | AssemblyEffects::STORES);
    assert_eq!(assembly.registers.iter().map(|named| named.writes).collect::<Vec<_>>(), [true, false]);
    let printed = print::program(&program);
    assert!(printed.contains("\n    %3:vgpr_32(s32) = COPY $vgpr0\n"));
    assert_eq!(print::program(&mir(&printed)), printed);
}

#[test]
fn a_dump_after_the_scheduler_is_its_result() {
    let found = shaders(&format!("{DUMP}{}", DUMP.replace("Before", "After")));
    assert_eq!(found.len(), 1);
    assert_eq!(found[0].scheduled_mir.as_ref().unwrap().instr_count(), 3);
}

#[test]
fn a_bare_body_is_told_from_the_other_dialects() {
    let is_mir = |text: &str| !super::sources(&Paste::clean(text.into()).unwrap()).is_empty();
    assert_eq!(mir("%1:vgpr_32 = COPY $vgpr0").dialect, Dialect::Mir);
    assert!(is_mir("S_CMP_EQ_U32 %1, 0, implicit-def $scc"));
    assert!(!is_mir("V_ADD_F32 v1, v2, v3\nS_ENDPGM"));
    assert!(!is_mir("BB0\n\tv1: %5 = v_add_f32 %3, %4"));
}

#[test]
fn successors_follow_from_branches_and_falling_through() {
    let program = mir(
        "bb.0:\n S_CBRANCH_SCC0 %bb.2, implicit $scc\nbb.1:\n S_BRANCH %bb.0\nbb.2:\n S_ENDPGM 0\nbb.3:\n S_ENDPGM 0",
    );
    let preds: Vec<_> = program.blocks.iter().map(|block| block.linear_preds.as_slice()).collect();
    assert_eq!(preds, [&[1][..], &[0], &[0], &[]]);
}

#[test]
fn register_operands_keep_their_flags() {
    let text = "undef %1.sub0_sub1:vreg_128, $sgpr_null = nuw V_X_e64 killed $sgpr4_sgpr5, 7 /* a, b */, implicit-def dead $vcc, debug-location !3";
    let program = mir(text);
    let [result, source, carry] = detail(&program, 0).registers[..] else { panic!("three registers") };
    assert_eq!((result.writes, result.undef, result.part), (true, true, Some(2)));
    assert_eq!(source.register, Register::Physical(RegRange::in_file('s', 4, 5).unwrap()));
    assert_eq!((carry.writes, carry.dead, carry.implicit), (true, true, true));
    let instr = program.instrs().next().unwrap().1;
    assert_eq!((instr.definitions[0].place.class.dwords(), instr.operands[1].integer()), (4, Some(7)));
    assert_eq!(print::compact(instr), "%1.sub0_sub1, $sgpr_null = V_X_e64 $sgpr4_sgpr5, 7");
}

#[test]
fn physical_names_survive_a_round_trip() {
    for name in ["vgpr3", "sgpr4_sgpr5", "agpr0_agpr1", "ttmp7", "vcc", "exec_lo", "m0", "mode", "flat_scr_hi"] {
        assert_eq!(RegRange::of_machine_name(name).unwrap().machine_name(), name);
    }
    assert_eq!(["sgpr4_sgpr6", "sgpr106", "vgpr", ""].map(RegRange::of_machine_name), [None; 4]);
}

#[test]
fn memory_operands_give_place_size_and_ordering() {
    let program = mir(
        "S_X $m0 :: (load store syncscope(\"a b\") monotonic (<4 x s32>) on %ir.p - 8, addrspace 1), (load (p3) from constant-pool)",
    );
    let [atomic, constant] = &detail(&program, 0).memory[..] else { panic!("two memory operands") };
    assert_eq!(
        (atomic.ordered, atomic.value.as_deref(), atomic.offset, atomic.bytes),
        (true, Some("%ir.p"), -8, Some(16))
    );
    assert_eq!((constant.ordered, constant.constant, constant.bytes), (false, true, Some(4)));
}

#[test]
fn pointers_are_followed_to_their_objects() {
    let module = "--- |
      define void @f(ptr noalias %a, ptr %plain, ptr noalias captures(none) %b) {
        %local = alloca i32, align 4
        %loop = phi ptr [ %a, %entry ], [ %next, %body ]
        %next = getelementptr inbounds { i32, i8 }, ptr %loop, i64 1
        %either = select i1 %c, ptr %b, ptr @table
        %cast = addrspacecast ptr addrspace(5) %local to ptr
        %mixed = select i1 %c, ptr %a, ptr %plain
      }\n...\n---\nname: f\nbody: |\n";
    let accesses = ["a", "next", "either", "cast", "mixed", "b"]
        .map(|name| format!("FLAT_LOAD_DWORD :: (load (s32) from %ir.{name})\n"));
    let program = mir(&format!("{module}{}", accesses.concat()));
    let objects: Vec<_> = (0..6).map(|index| detail(&program, index).memory[0].objects.to_vec()).collect();
    assert_eq!(objects, [vec![0], vec![0], vec![1, 2], vec![3], vec![], vec![2]]);
}

#[test]
fn bad_lines_are_reported_and_stay_uncrossable() {
    let text =
        "bb.0:\n  %1:vgpr_32 = COPY $vgpr0_x\n  %2:vgpr_32 = FROB %9\n  see above\n  5 = COPY %1\n  S_NOP (0\nbb.0:";
    let shader = &shaders(text)[0];
    let found: Vec<_> = shader.diagnostics.iter().map(|found| (found.severity, found.line, found.column)).collect();
    use Severity::*;
    assert_eq!(
        found,
        [(Error, 2, 21), (Warning, 3, 16), (Warning, 4, 3), (Error, 5, 3), (Error, 6, 3), (Error, 7, 1), (Note, 3, 3)]
    );
    let opaque: Vec<_> = shader.programs[0].instrs().map(|(_, instr)| instr.is_opaque()).collect();
    assert_eq!(opaque, [true, false, true, true, true]);
}
