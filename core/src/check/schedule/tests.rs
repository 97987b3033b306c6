use super::*;
use crate::compilers::Model;
use crate::explain;
use crate::ir::{Reg, Storage};
use crate::passes;
use crate::testing::{self, aco, target};

/// The ties that break when the first block's instructions are put in `order`.
fn broken(input: &Program, order: &[usize]) -> Vec<Tie> {
    let mut output = input.clone();
    output.blocks[0].instrs = order.iter().map(|&index| input.blocks[0].instrs[index]).collect();
    let tie = |fault| match fault {
        Fault::Swapped { tie, .. } => tie,
        other => panic!("{other:?}"),
    };
    check(input, &output).into_iter().map(tie).collect()
}

/// What swapping the last two instructions breaks.
fn swapped(input: &Program) -> Option<Tie> {
    let mut order: Vec<usize> = (0..input.instr_count()).collect();
    assert_eq!(broken(input, &order), []);
    order[input.instr_count() - 2..].reverse();
    broken(input, &order).pop()
}

fn in_ssa(first: &str, second: &str) -> Option<Tie> {
    swapped(&aco(&format!("s4: %1:s[0-3], v1: %2:v[0] = p_startpgm\np_logical_start\n{first}\n{second}")))
}

fn in_hardware(first: &str, second: &str) -> Option<Tie> {
    swapped(&aco(&format!("v9 = v_mov_b32 0\n{first}\n{second}")))
}

fn in_mir(first: &str, second: &str) -> Option<Tie> {
    swapped(&testing::mir(&format!("bb.0:\n{first}\n{second}")))
}

#[test]
fn the_output_must_be_a_permutation_of_each_block() {
    let input = aco("BB0\nv1 = v_mov_b32 0\nv2 = v_mov_b32 0\nBB1\nv3 = v_mov_b32 0");
    let id = input.blocks[0].instrs[1];
    let after = |change: &dyn Fn(&mut Program)| {
        let mut output = input.clone();
        change(&mut output);
        check(&input, &output)
    };
    assert_eq!(after(&|output| output.blocks[0].instrs.reverse()), []);
    assert_eq!(after(&|output| output.retain(|kept, _| kept != id)), [Fault::Lost(id)]);
    assert_eq!(after(&|output| output.blocks[0].instrs.push(id)), [Fault::Extra(id)]);
    assert_eq!(after(&|output| output.instr_mut(id).modifiers.push("clamp")), [Fault::Altered(id)]);
    let sink = |output: &mut Program| {
        output.blocks[0].instrs.pop();
        output.blocks[1].instrs.push(id);
    };
    assert_eq!(after(&sink), [Fault::LeftBlock(id)]);
}

#[test]
fn hardware_code_keeps_its_register_dependencies() {
    let v1 = Value::Register(Reg::vgpr(1));
    assert_eq!(in_hardware("v[0-1] = v_lshlrev_b64 1, v[4-5]", "v2 = v_mov_b32 v1"), Some(Tie::Result(v1)));
    assert_eq!(in_hardware("v2 = v_mov_b32 v1", "v1 = v_mov_b32 0"), Some(Tie::Input(v1)));
    assert_eq!(in_hardware("v1 = v_mov_b32 1", "v1 = v_mov_b32 0"), Some(Tie::Overwrite(v1)));
    assert_eq!(in_hardware("v1 = v_mov_b32 0", "exec = s_mov_b64 0"), Some(Tie::Input(Value::Register(Reg::EXEC_LO))));
    assert_eq!(in_hardware("s0 = v_readlane_b32 v1, 0", "exec = s_mov_b64 0"), None);
    assert_eq!(in_hardware("v2 = v_mov_b32 v1", "v3 = v_mov_b32 v1"), None);
}

#[test]
fn hardware_code_keeps_memory_and_barriers_in_order() {
    let load = "v1 = global_load_dword v0, s[0-1]";
    assert_eq!(in_hardware("ds_write_b32 v0, v2", load), Some(Tie::Sequence));
    assert_eq!(in_hardware("v2 = v_mov_b32 0", load), None);
    assert!(matches!(in_hardware("s_barrier", load), Some(Tie::Boundary(_))));
    assert!(matches!(in_hardware("v2 = v_add_f32 v0, v0", "s_setreg_b32 s4 imm:1"), Some(Tie::Boundary(_))));
    assert_eq!(in_hardware("s_wait_event wait_export_ready", load), Some(Tie::SectionStart));
    assert_eq!(in_hardware(load, "s_sendmsg sendmsg(ordered_ps_done)"), Some(Tie::SectionEnd));
}

#[test]
fn a_swap_is_found_across_any_distance() {
    let input = aco("v2 = v_mov_b32 v1\nv3 = v_mov_b32 v1\nv4 = v_mov_b32 0\nv1 = v_mov_b32 0");
    assert_eq!(broken(&input, &[1, 2, 3, 0]), [Tie::Input(Value::Register(Reg::vgpr(1)))]);
    assert_eq!(broken(&input, &[2, 1, 0, 3]), []);
}

#[test]
fn ssa_keeps_its_values_exec_and_block_markers() {
    assert!(matches!(in_ssa("v1: %3 = v_mov_b32 0", "v1: %4 = v_mov_b32 %3"), Some(Tie::Result(Value::Temp(_)))));
    assert!(matches!(in_ssa("s2: %0:exec = p_parallelcopy 0", "v1: %4 = v_mov_b32 0"), Some(Tie::Result(_))));
    assert_eq!(in_ssa("s2: %0:exec = p_parallelcopy 0", "s1: %4 = s_mov_b32 0"), None);
    assert!(matches!(in_ssa("s1: %4 = s_mov_b32 0", "p_logical_end"), Some(Tie::Boundary(_))));
    assert_eq!(in_ssa("exp %2, %2, %2, %2 pos0", "exp %2, %2, %2, %2 param0"), Some(Tie::Sequence));
}

#[test]
fn ssa_keeps_accesses_that_may_alias() {
    let store = "buffer_store_dword %1, %2, 0, %2 offen storage:buffer";
    let load = |id: u32, sync: &str| format!("v1: %{id} = buffer_load_dword %1, %2, 0 offen {sync}");
    assert_eq!(in_ssa(store, &load(3, "storage:buffer")), Some(Tie::Memory));
    assert_eq!(in_ssa(&load(3, "storage:image"), store), Some(Tie::Memory));
    assert_eq!(in_ssa(store, &load(3, "storage:buffer semantics:reorder")), None);
    assert_eq!(in_ssa(store, "v1: %3 = ds_read_b32 %2 storage:shared"), None);
    assert_eq!(in_ssa(&load(3, "storage:buffer"), &load(4, "storage:buffer")), None);
}

#[test]
fn ssa_barriers_hold_accesses_in_their_own_direction() {
    let barrier = |semantics: &str| format!("p_barrier storage:shared semantics:{semantics} scope:workgroup");
    let (acquire, release) = (barrier("acquire"), barrier("release"));
    let (write, held) = ("ds_write_b32 %2, %2 storage:shared", Some(Tie::Barrier(Some(Storage::SHARED))));
    assert_eq!((in_ssa(&acquire, write), in_ssa(write, &acquire)), (held, None));
    assert_eq!((in_ssa(&release, write), in_ssa(write, &release)), (None, held));
    assert_eq!(in_ssa(&acquire, &format!("{write} semantics:private")), None);
    let atomic = "buffer_atomic_add %1, %2, 0, %2 offen storage:buffer semantics:atomic,rmw";
    for (first, second) in
        [(atomic, &*acquire), (&release, atomic), (&release, &acquire), ("p_barrier exec_scope:workgroup", write)]
    {
        assert_eq!(in_ssa(first, second), Some(Tie::Barrier(None)), "{first} / {second}");
    }
}

#[test]
fn without_the_interlock_rules_the_accesses_that_left_are_named() {
    let input = aco("s4: %1:s[0-3], v1: %2:v[0], v1: %3:v[1] = p_startpgm
        p_logical_start
        v1: %4 = v_sqrt_f32 %3
        p_pops_gfx9_overlapped_wave_wait_done
        v1: %5 = buffer_load_dword %1, %2, 0 offen glc storage:buffer
        v1: %6 = v_add_f32 %5, %4
        buffer_store_dword %1, %2, 0, %6 offen glc storage:buffer
        p_pops_gfx9_ordered_section_done
        p_logical_end");
    let verdict = |pops_rules| {
        let model = Model::changed(|model| model.pre_ra.pops_rules = pops_rules);
        let (output, _) = testing::run(passes::pre_ra::run, &input, &target("vega10", 64), &model);
        explain::schedule::verdict(&check(&input, &output), &input, &output)
    };
    assert_eq!(verdict(true).result, crate::view::Agreement::Holds);
    let said = verdict(false).detail.to_string();
    assert!(said.contains("`buffer_load_dword` (line 5) has left the ordered section"), "{said}");
    assert!(said.contains("`buffer_store_dword` (line 7) has left the ordered section"), "{said}");
}

#[test]
fn mir_keeps_its_registers_but_for_dead_writes() {
    let add = |result: u32, scc: &str| format!("%{result}:sreg_32 = S_ADD_I32 1, 2, implicit-def {scc}$scc");
    assert_eq!(in_mir(&add(0, "dead "), &add(1, "dead ")), None);
    assert_eq!(in_mir(&add(0, "dead "), &add(1, "")), Some(Tie::Overwrite(Value::Register(Reg::SCC))));
    assert!(matches!(in_mir(&add(0, "dead "), "%1:sreg_32 = COPY %0"), Some(Tie::Result(Value::Temp(_)))));
    assert!(matches!(in_mir(&add(0, "dead "), "S_ENDPGM 0"), Some(Tie::Boundary(_))));
}

#[test]
fn mir_keeps_accesses_that_may_overlap() {
    let store = "GLOBAL_STORE_DWORD %0:vreg_64, %1:vgpr_32, 0, 0, implicit $exec :: (store (s32) into %ir.a)";
    let load = |memory: &str| format!("%2:vgpr_32 = GLOBAL_LOAD_DWORD %3:vreg_64, 0, 0, implicit $exec :: ({memory})");
    assert_eq!(in_mir(store, &load("load (s32) from %ir.a")), Some(Tie::Memory));
    assert_eq!(in_mir(store, &load("load (s32) from %ir.b")), Some(Tie::Memory));
    assert_eq!(in_mir(store, &load("load (s32) from %ir.a + 4")), None);
    assert_eq!(in_mir(store, &load("dereferenceable invariant load (s32) from %ir.b")), None);
    assert_eq!(in_mir(store, &load("volatile load (s32) from %ir.a + 4")), Some(Tie::Barrier(None)));
    assert_eq!(in_mir("S_BARRIER", store), Some(Tie::Barrier(None)));
}
