use crate::engine::{Document, Options, Session};
use crate::pass::Pass;
use crate::view::{
    BlockGraph, BlockId, EdgeKind, Excerpt, GraphFocus, GraphMode, GraphScope, InstrId, Outcome, Position, Stride,
};

const FIRST_BLOCK: GraphFocus = GraphFocus::Block(BlockId(0));

fn session(text: &str, passes: &[Pass]) -> Session {
    Document::read(text).unwrap().run(0, passes, &Options::default()).unwrap()
}

/// Of the last pass.
fn scope(session: &Session, mode: GraphMode, focus: GraphFocus) -> GraphScope {
    GraphScope { pass: *session.passes().last().unwrap(), mode, focus, unfolded: Vec::new() }
}

fn graph(session: &Session, mode: GraphMode, focus: GraphFocus) -> BlockGraph {
    session.graph(&scope(session, mode, focus)).unwrap()
}

fn labels(excerpt: &Excerpt) -> Vec<&str> {
    excerpt.drawing.nodes.iter().map(|placed| placed.node.label.trim_end()).collect()
}

fn edges(excerpt: &Excerpt, kind: EdgeKind) -> Vec<(u32, u32, &str)> {
    let edges = excerpt.drawing.edges.iter().map(|routed| &routed.edge).filter(|edge| edge.kind == kind);
    let mut edges: Vec<_> = edges.map(|edge| (edge.from, edge.to, edge.label.as_str())).collect();
    edges.sort();
    edges
}

fn additions(count: usize) -> String {
    "v9 = v_add_f32 v9, 1.0\n".repeat(count)
}

fn load_and_use(between: usize) -> String {
    let load = "; gpu: navi21 wave: 32\nv1 = buffer_load_dword s[0-3], v0, 0 offen";
    format!("{load}\n{}v2 = v_rcp_f32 v1\nv3 = v_mul_f32 v2, v2", additions(between))
}

#[test]
fn a_small_block_is_drawn_whole_and_labelled() {
    let text = "v1: %1 = v_mov_b32 0\np_debug_info\nds_write_b32 %1, %1 storage:shared\n\
        p_barrier storage:shared semantics:release";
    let session = session(text, &[Pass::PreRa]);
    let excerpt = graph(&session, GraphMode::Block, FIRST_BLOCK).excerpt;
    assert_eq!(labels(&excerpt), ["v_mov %1", "ds_write", "p_barrier"]);
    assert_eq!(edges(&excerpt, EdgeKind::Data), [(0, 1, "%1")]);
    assert_eq!(edges(&excerpt, EdgeKind::Barrier), [(1, 2, "release: shared")]);
    assert_eq!(session.graph(&scope(&session, GraphMode::Block, GraphFocus::Block(BlockId(9)))), None);
}

#[test]
fn a_selection_shows_what_it_is_joined_to_and_counts_the_edges_that_leave() {
    let chain: String = (1..100).map(|temp| format!("v1: %{} = v_mov_b32 %{temp}\n", temp + 1)).collect();
    let session = session(&format!("v1: %1 = v_mov_b32 0\n{chain}"), &[Pass::PreRa]);
    let excerpt = graph(&session, GraphMode::Decision, GraphFocus::Instr(InstrId(49))).excerpt;
    assert_eq!(labels(&excerpt), ["v_mov %49", "v_mov %50", "v_mov %51"]);
    let hidden = excerpt.details.iter().map(|detail| (detail.hidden_before, detail.hidden_after));
    assert!(hidden.eq([(1, 0), (0, 0), (0, 1)]));
}

#[test]
fn a_wait_stands_on_the_edge_that_needs_it_and_arithmetic_unfolds() {
    let session = session(&load_and_use(30), &[Pass::Waits]);
    let whole = scope(&session, GraphMode::Block, FIRST_BLOCK);
    let excerpt = session.graph(&whole).unwrap().excerpt;
    assert_eq!(labels(&excerpt), ["buffer_load v1", "30 VALU", "s_waitcnt vmcnt(0)", "2 VALU"]);
    assert_eq!(edges(&excerpt, EdgeKind::Wait), [(0, 2, ""), (2, 3, "")]);
    assert_eq!(edges(&excerpt, EdgeKind::Data), []);
    let unfolded = Vec::from_iter(excerpt.details[3].fold);
    let excerpt = session.graph(&GraphScope { unfolded, ..whole }).unwrap().excerpt;
    assert_eq!(labels(&excerpt)[3..], ["v_rcp v2", "v_mul v3"]);
}

#[test]
fn a_mitigation_stands_between_the_two_ends_of_its_hazard() {
    let text = "; gpu: navi31 wave: 64\nv1 = v_rcp_f32 v0\np_debug_info\nv2 = v_mul_f32 v1, v1\ns_endpgm";
    let session = session(text, &[Pass::Hazards]);
    let is_change =
        |&step: &u32| session.step(Position { pass: Pass::Hazards, step }).unwrap().outcome == Outcome::Changed;
    let step = GraphFocus::Step((0..).find(is_change).unwrap(), Stride::Decision);
    for mode in [GraphMode::Decision, GraphMode::Block, GraphMode::Path] {
        let excerpt = graph(&session, mode, step).excerpt;
        assert_eq!(labels(&excerpt)[..3], ["v_rcp v1", "s_waitcnt_depctr va_vdst(0)", "v_mul v2"], "{mode:?}");
        let kind = if mode == GraphMode::Path { EdgeKind::Path } else { EdgeKind::Wait };
        assert!(edges(&excerpt, kind).iter().map(|edge| (edge.0, edge.1)).take(2).eq([(0, 1), (1, 2)]), "{mode:?}");
    }
}

#[test]
fn the_path_has_its_times_its_latencies_its_stall_and_its_side_work() {
    let graph = graph(&session(&load_and_use(22), &[Pass::Waits]), GraphMode::Path, FIRST_BLOCK);
    let excerpt = &graph.excerpt;
    assert_eq!(labels(excerpt), ["buffer_load v1", "22 VALU", "s_waitcnt vmcnt(0)", "v_rcp v2", "v_mul v3"]);
    assert_eq!(excerpt.ticks.iter().map(|tick| tick.cycle).collect::<Vec<_>>(), [0, 321, 322, 332, 333]);
    assert_eq!(edges(excerpt, EdgeKind::Path), [(0, 2, "320 cycles"), (2, 3, ""), (3, 4, "10 cycles")]);
    let [band] = &excerpt.bands[..] else { panic!("{:?}", excerpt.bands) };
    assert_eq!((&*band.stall.label, &*band.stall.note), ("214 cycles with nothing to start", "for buffer_load v1"));
    let expected = "Run by itself, `BB0` takes an estimated 333 cycles, and its critical path 332. \
        Its lower bound is 332: no order with the same sequence of accesses is faster, and perhaps none is that fast.";
    assert_eq!(graph.caption.to_string(), expected);
}

#[test]
fn stalls_for_one_unit_beside_the_path_are_one_band() {
    let doubles: String =
        (0..5).map(|n| format!("v[{}-{}] = v_add_f64 v[4-5], v[4-5]\n", 10 + 2 * n, 11 + 2 * n)).collect();
    let text = format!("; gpu: navi21 wave: 32\nv1 = ds_read_b32 v0\n{doubles}v2 = v_rcp_f32 v1\nv2 = v_rcp_f32 v2");
    let excerpt = graph(&session(&text, &[Pass::Waits]), GraphMode::Path, FIRST_BLOCK).excerpt;
    assert_eq!((excerpt.bands[0].stall.cycles, &*excerpt.bands[0].stall.note), (60, "in 4 stalls for the VALU unit"));
}

#[test]
fn on_ssa_the_path_says_what_it_rests_on() {
    let text = include_str!("../../../../../static/examples/matmul-tiled.log");
    let (whole, ssa_only) = (session(text, &[]), session(text, &[Pass::PreRa]));
    let path = |session: &Session| session.graph(&scope(&ssa_only, GraphMode::Path, FIRST_BLOCK)).unwrap();
    assert!(path(&whole).caption.to_string().contains("the compiler's hardware code"));
    assert!(path(&whole).pass != Pass::PreRa && !path(&whole).excerpt.homes.is_empty());
    assert!(path(&ssa_only).caption.to_string().starts_with("A critical path needs hardware code"));
}

#[test]
fn every_step_of_real_shaders_is_a_small_drawing_with_all_that_the_step_involves() {
    let texts = [
        include_str!("../../../../../static/examples/matmul-tiled.log"),
        include_str!("../../../../../static/examples/dual-issue.log"),
    ];
    for session in texts.map(|text| session(text, &[])) {
        for stage in &session.stages {
            for step in (0..stage.step_count() as u32).step_by(1 + stage.step_count() / 150) {
                let (pass, focus) = (stage.pass, GraphFocus::Step(step, Stride::Decision));
                let excerpt =
                    session.graph(&GraphScope { pass, ..scope(&session, GraphMode::Decision, focus) }).unwrap().excerpt;
                let involved = session.step(Position { pass, step }).unwrap().involved();
                assert!(involved.iter().all(|&id| excerpt.home(id).is_some()), "{pass} {step}");
                assert!(
                    excerpt.drawing.nodes.len() <= 12 && excerpt.drawing.width < 480.0,
                    "{pass} {step}: {:?}",
                    labels(&excerpt)
                );
            }
        }
    }
}

#[test]
fn a_summary_is_a_small_drawing_with_its_own_marks() {
    let session = session(include_str!("../../../../../static/examples/matmul-tiled.log"), &[]);
    for stage in &session.stages {
        for (stride, spans) in [(Stride::Scan, stage.narrative.scans()), (Stride::Block, stage.visits())] {
            for (pass, step) in spans.iter().map(|span| (stage.pass, span.end - 1)) {
                let scope = scope(&session, GraphMode::Decision, GraphFocus::Step(step, stride));
                let BlockGraph { excerpt, evidence, .. } = session.graph(&GraphScope { pass, ..scope }).unwrap();
                let marks = session.step_by(Position { pass, step }, stride).unwrap().evidence.marks;
                assert!(excerpt.drawing.nodes.len() <= 12, "{pass} {step}");
                match evidence {
                    Some(evidence) => assert_eq!(evidence.marks, marks),
                    None => assert!(stride == Stride::Block && excerpt.homes.len() == excerpt.total as usize),
                }
            }
        }
    }
}

#[test]
fn a_long_block_stays_narrow_and_loses_no_instruction() {
    let round = |n: usize| {
        let (loaded, used) = (20 + n % 40, 20 + (n + 25) % 40);
        format!("v{loaded} = buffer_load_dword s[0-3], v9, 0 offen\n{}v9 = v_mul_f32 v9, v{used}\n", additions(10))
    };
    let session =
        session(&format!("; gpu: navi21 wave: 32\n{}", (0..100).map(round).collect::<String>()), &[Pass::Waits]);
    let total = session.stages[0].output.instr_count();
    for mode in [GraphMode::Block, GraphMode::Path] {
        let excerpt = graph(&session, mode, FIRST_BLOCK).excerpt;
        assert_eq!(excerpt.homes.len(), total, "{mode:?}");
        assert!(excerpt.drawing.nodes.len() < total / 3 && excerpt.drawing.width < 520.0, "{mode:?}");
    }
}
