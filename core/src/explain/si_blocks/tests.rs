use super::dependences;
use crate::compilers::{Colouring, Model, Picking, Variant};
use crate::explain::{Explain, Scene};
use crate::ir::{BlockId, InstrId, Program};
use crate::passes::si_blocks::run;
use crate::target::Generation;
use crate::testing::{self, first_program, mir, target};
use crate::trace::Decision;
use crate::view::{EdgeKind, Evidence, Role};

const ABSORBED_STORE: &str = include_str!("../../../../static/examples/si/absorbed-store.mir");

/// Each step's rule, sentence and evidence.
fn explained(input: &Program) -> Vec<(&'static str, String, Evidence)> {
    let variant = Some(Variant { colouring: Colouring::Grouped, picking: Picking::Latency });
    let (target, model) = (target("gfx1030", 32), Model::changed(|model| model.si_blocks.variant = variant));
    let (program, trace) = testing::run(run, input, &target, &model);
    let steps = trace.steps();
    let explain = |index: usize| {
        let scene = Scene { program: &program, block: steps[index].block, target: &target, model: &model };
        let event = &steps[index].event;
        (event.gist().rule.id, event.headline(&scene).sentence.to_string(), event.evidence(&scene, &steps[..index]))
    };
    (0..steps.len()).map(explain).collect()
}

#[test]
fn the_store_between_lights_up_and_then_takes_the_colour() {
    let steps = explained(&mir(ABSORBED_STORE));
    let step = |rule: &str| steps.iter().find(|step| step.0 == rule).unwrap();
    let (_, sentence, test) = step("si-order-only");
    assert!(sentence.contains("after `GLOBAL_STORE_DWORD` (line 12)"), "{sentence}");
    let roles: Vec<_> = test.marks.iter().map(|mark| (mark.instr.0, mark.role)).collect();
    assert_eq!(roles, [(6, Role::Candidate), (2, Role::Current), (5, Role::Context)]);
    assert_eq!(test.groups[0].members, [InstrId(2)]);
    assert!(test.detail.to_string().contains("would refuse"));
    assert_eq!(step("si-group-joins").2.groups[0].members, [2, 5, 6].map(InstrId));
    assert!(step("si-variant-forced").2.warning.to_string().contains("not the variant that llc would pick"));
}

#[test]
fn the_block_graph_goes_from_ready_to_placed() {
    let steps = explained(&mir(ABSORBED_STORE));
    let roles = |evidence: &Evidence| {
        evidence.diagram.iter().flat_map(|diagram| &diagram.nodes).map(|node| node.role).collect::<Vec<_>>()
    };
    let formed = roles(&steps.iter().find(|step| step.0 == "si-blocks-formed").unwrap().2);
    assert!(formed.contains(&Some(Role::Candidate)) && formed.contains(&None));
    assert_eq!(roles(&steps.last().unwrap().2), vec![Some(Role::Context); formed.len()]);
}

#[test]
fn the_graph_tells_data_from_order_and_joins_regions_at_boundaries() {
    let program = mir("%1:vgpr_32 = GLOBAL_LOAD_DWORD $vgpr0_vgpr1, 0, 0 :: (volatile load (s32))
        %2:vgpr_32 = GLOBAL_LOAD_DWORD $vgpr0_vgpr1, 4, 0 :: (volatile load (s32))
        SCHED_BARRIER 0
        $vgpr2 = COPY %1
        $vgpr3 = COPY $vgpr2
        S_ENDPGM 0");
    let diagram = dependences::diagram(&program, BlockId(0), Generation::Gfx11);
    let edges: Vec<_> = diagram.edges.iter().map(|edge| (edge.from, edge.to, edge.kind, edge.label.as_str())).collect();
    let boundary = |from, to| (from, to, EdgeKind::Barrier, "boundary");
    assert_eq!(
        edges,
        [(0, 1, EdgeKind::Order, "ordered"), boundary(1, 2), boundary(2, 3), (3, 4, EdgeKind::Data, "$vgpr2")]
    );
}

#[test]
fn damaged_text_is_still_read_scheduled_and_explained() {
    let mut random = fastrand::Rng::with_seed(9);
    let file = include_str!("../../../tests/data/mir/branch_divergent.gfx1100.mir");
    let body: Vec<char> = file[file.find("body:").unwrap()..].chars().collect();
    let noise: Vec<char> = "%$.,:()\"`=é9 \n_-".chars().collect();
    for _ in 0..100 {
        let mut text = body.clone();
        for _ in 0..30 {
            text[random.usize(30..body.len())] = *random.choice(&noise).unwrap();
        }
        let program = first_program(&String::from_iter(text));
        assert!(explained(&program).iter().all(|(_, sentence, _)| sentence.ends_with('.')));
        assert!(!dependences::diagram(&program, BlockId(0), Generation::Gfx11).nodes.is_empty());
    }
}
