use crate::compilers::Model;
use crate::explain::{Explain, Scene};
use crate::ir::{BlockId, Program};
use crate::passes::ilp;
use crate::testing::{self, aco, target};
use crate::view::{EdgeKind, Evidence, PanelBody};

const CLAUSE: &str = "v5 = v_mul_f32 v4, v4
    v1 = v_lshlrev_b32 2, v0
    v6 = buffer_load_dword s[0-3], v1, 0 offen
    v2 = v_add_u32 64, v0
    v7 = buffer_load_dword s[0-3], v2, 0 offen
    v6 = v_add_f32 v6, v7
    buffer_store_dword s[0-3], v1, 0, v6 offen
    s_endpgm";

fn evidence(input: &Program, step: usize) -> Evidence {
    let (target, model) = (&target("navi21", 32), &Model::default());
    let (output, trace) = testing::run(ilp::run, input, target, model);
    let scene = Scene { program: &output, block: BlockId(0), target, model };
    trace.steps()[step].event.evidence(&scene, &trace.steps()[..step])
}

fn words(body: &PanelBody) -> Vec<String> {
    match body {
        PanelBody::Lines(lines) => lines.iter().map(ToString::to_string).collect(),
        other => panic!("{other:?}"),
    }
}

#[test]
fn every_other_ready_instruction_is_told_why_it_lost() {
    let panels = evidence(&aco(CLAUSE), 2).panels;
    let losers = [
        "`v_mul_f32` (line 1): The planned clause does not need it.",
        "`buffer_load_dword` (line 3): Its clause is not ready yet.",
    ];
    assert_eq!(words(&panels[0].body), losers);
    let clause = [
        "`buffer_load_dword` (line 3) and `buffer_load_dword` (line 5), as both use the descriptor `s[0-3]`.",
        "The next pinned instruction, `buffer_store_dword` (line 7), is not a mate. ilp-clause-mates",
    ];
    assert_eq!(words(&panels[1].body), clause);
}

#[test]
fn the_diagram_has_what_is_left_of_the_window() {
    let diagram = evidence(&aco(CLAUSE), 2).diagram.unwrap();
    let notes: Vec<_> = diagram.nodes.iter().map(|node| (node.note.as_str(), node.group)).collect();
    let expected = [
        ("slot 0 · wait -1", None),
        ("slot 2 · load · wait 5", Some(1)),
        ("slot 3 · wait -1", None),
        ("slot 4 · load · blocked", Some(1)),
    ];
    assert_eq!(notes[..4], expected);
    let edges: Vec<_> = diagram.edges.iter().map(|edge| (edge.from, edge.to, edge.kind)).collect();
    use EdgeKind::{Barrier, Data, Order};
    let to_the_addition = [(1, 3, Order), (2, 3, Data), (1, 4, Data), (3, 4, Data)];
    let to_the_fences = [(0, 5, Barrier), (3, 5, Order), (4, 5, Barrier), (5, 6, Order)];
    assert_eq!(edges, [to_the_addition, to_the_fences].concat());
}

#[test]
fn a_restored_barrier_says_where_it_comes_from() {
    let mut program = aco("s_barrier");
    ilp::restore_barriers(&mut program, None);
    assert!(evidence(&program, 1).warning.to_string().contains("inferred from the `s_barrier` after it"));
    assert!(evidence(&program, 2).warning.is_empty());
}
