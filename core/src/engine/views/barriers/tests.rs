use crate::engine::{Document, Options, Session};
use crate::pass::Pass;
use crate::view::{Around, Barriers, Crossing, InstrId, Position, SectionPart};

const LOG: &str = include_str!("../../../../tests/data/tiny-interlock.navi31.w64.log");

fn session(text: &str, pass: Pass, pops_rules: &str) -> Session {
    let mut options = Options::default();
    options.set("pops-rules", pops_rules).unwrap();
    Document::read(text).unwrap().run(0, &[pass], &options).unwrap()
}

fn at_end(session: &Session, pass: Pass, selected: Option<u32>) -> Barriers {
    session.barriers(Position { pass, step: u32::MAX }, selected.map(InstrId), Around::Decision, None)
}

fn section(barriers: &Barriers) -> Vec<&str> {
    barriers.rows.iter().filter(|row| row.section.is_some()).map(|row| row.label.as_str()).collect()
}

#[test]
fn a_section_runs_from_the_wait_to_the_last_export() {
    let barriers = at_end(&session(LOG, Pass::PreRa, "on"), Pass::PreRa, Some(9));
    assert_eq!(section(&barriers), ["s_wait_event", "buffer_load_dword", "buffer_store_dword", "p_barrier", "exp"]);
    assert_eq!(barriers.classes, ["buffer", "image", "no class"]);
    let crossings: Vec<_> = barriers.rows.iter().filter_map(|row| Some((row.line?, row.crossing?))).collect();
    assert_eq!(crossings, [(62, Crossing::Up)]);
    let focus = barriers.focus.unwrap();
    let opcode = |row: Option<u32>| barriers.rows[row.unwrap() as usize].label.as_str();
    assert_eq!([opcode(focus.stop_above), opcode(focus.stop_below)], ["s_wait_event", "buffer_store_dword"]);
}

#[test]
fn only_the_access_that_needed_the_section_is_unsafe_outside_it() {
    let barriers = at_end(&session(LOG, Pass::PreRa, "off"), Pass::PreRa, None);
    let unsafe_lines = barriers.rows.iter().filter(|row| row.crossing == Some(Crossing::Unsafe)).map(|row| row.line);
    assert_eq!(unsafe_lines.collect::<Vec<_>>(), [Some(63)]);
}

#[test]
fn a_section_of_hardware_code_can_span_blocks() {
    let text = "; gpu: vega10
        BB0
        s0, scc = s_add_i32 s239, s4
        BB1
        v1 = buffer_load_dword s[0-3], v2, 0 offen glc storage:buffer
        s_sendmsg sendmsg(ordered_ps_done)
        buffer_store_dword s[0-3], v2, 0, v3 offen storage:buffer";
    let barriers = at_end(&session(text, Pass::Hazards, "on"), Pass::Hazards, Some(1));
    let parts: Vec<_> = barriers.rows.iter().map(|row| row.section).collect();
    assert_eq!(parts, [Some(SectionPart::Inside), Some(SectionPart::End), None]);
    assert_eq!(barriers.elsewhere.len(), 1);
    assert!(!barriers.focus.unwrap().is_bounded);
}

fn in_mesa_26(code: &str) -> Session {
    let text = format!("; gpu: gfx1201 lds: 1024\n; options: compiler=mesa-26.2\nv1: %1:v[0] = p_startpgm\n{code}");
    session(&text, Pass::PreRa, "on")
}

#[test]
fn a_split_barrier_is_one_barrier_in_two_rows() {
    let session = in_mesa_26(
        "ds_write_b32 %1, %1 storage:shared
        p_barrier_signal exec_scope:workgroup
        p_barrier_wait exec_scope:workgroup
        v1: %2 = v_mov_b32 0",
    );
    let barriers = at_end(&session, Pass::PreRa, Some(3));
    assert!(barriers.summary.to_string().contains("has 1 memory access and 1 barrier. A barrier here is two rows"));
    let focus = barriers.focus.unwrap();
    assert_eq!(barriers.rows[focus.stop_above.unwrap() as usize].label, "p_barrier_signal");
    assert!(focus.lines[0].to_string().contains("waits until every wave has signalled"));
}

#[test]
fn a_tried_move_ends_at_the_other_half_and_at_a_pinned_instruction() {
    let session = in_mesa_26(
        "p_barrier_signal exec_scope:workgroup
        p_barrier_wait exec_scope:workgroup
        s1: %2 = s_getreg_b32 imm:28",
    );
    let trial = session.try_move(Position { pass: Pass::PreRa, step: 0 }, InstrId(2), 0).unwrap();
    let [up, down] = trial.ends.map(|end| (end.rows, end.sentence.to_string()));
    assert!(up.0 == 0 && up.1.contains("The halves of a barrier keep their order"), "{up:?}");
    assert!(down.0 == 0 && down.1.contains("is pinned"), "{down:?}");
}
