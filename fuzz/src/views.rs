//! Asks a session for what the page and the command draw: a few things for each input, so that many inputs are tried.

use std::io::sink;

use fastrand::Rng;
use wavelens::Session;
use wavelens::view::{
    Around, BlockGraph, Folding, Folds, GraphFocus, GraphMode, GraphScope, Position, Selection, Stride,
};

pub fn of_session(session: &Session, rng: &mut Rng) {
    let mut printed = session.output().into_bytes();
    match rng.u8(..12) {
        0 => session.write_trace(&mut printed).expect("memory takes everything"),
        1 => session.write_trace_json(&mut sink()).expect("a sink takes everything"),
        2 => session.write_output_json(&mut sink()).expect("a sink takes everything"),
        3 => drop((session.statistics(), session.clk())),
        4 => drop(session.highlights()),
        5 => drop((session.time_map(&[rng.u32(..12)]), session.block_shares())),
        _ => of_a_stage(session, rng),
    }
    assert!(
        !printed.iter().any(|byte| byte.is_ascii_control() && !b"\n\t".contains(byte)),
        "a control code is printed"
    );
}

fn of_a_stage(session: &Session, rng: &mut Rng) {
    let stages = session.overview().stages;
    let Some(stage) = rng.choice(&stages) else { return };
    let (pass, steps) = (stage.pass, stage.outcomes.len() as u32);
    // Every step of a short trace, and a sample of a long one.
    let stride = steps / 32 + 1;
    for step in (rng.u32(..stride)..steps).step_by(stride as usize) {
        session.step(Position { pass, step }).expect("the overview counted this step");
    }
    let at = Position { pass, step: rng.u32(..=steps) };
    let subject = session.step(at).and_then(|step| step.subject).map(|instr| Selection { pass, instr });
    let by_line = session.selection_at(rng.u32(..40)).filter(|_| rng.bool());
    of_step(session, at, by_line.or(subject), rng);
}

pub fn of_step(session: &Session, at: Position, selection: Option<Selection>, rng: &mut Rng) {
    let step = session.step_by(at, [Stride::Decision, Stride::Scan, Stride::Block][rng.usize(..3)]);
    let selected = selection.and_then(|selection| session.follow(selection, at.pass));
    let around = [Around::Decision, Around::Selection, Around::Row(rng.u32(..99))][rng.usize(..3)];
    for _ in 0..3 {
        match rng.u8(..13) {
            0 => drop((session.blocks(at.pass), session.listing_text(at))),
            1 => {
                let folding = Folding { room: rng.u32(..20), opened: Vec::new(), guest: None, kept: Vec::new() };
                session.folded_listing(at, step.as_ref(), selected, around, rng.bool().then_some(&folding));
            }
            2 => drop(session.before_and_after(at.pass, step.as_ref(), selected, around)),
            3 => drop(session.pressure(at, selected, around, rng.bool())),
            4 => drop(session.barriers(at, selected, around, None)),
            5 => drop(session.timeline(at, 0..200, &Folds::default())),
            6 => {
                let stride = [Stride::Decision, Stride::Scan, Stride::Block][rng.usize(..3)];
                let focus = selected.map_or(GraphFocus::Step(at.step, stride), GraphFocus::Instr);
                let mode = [GraphMode::Decision, GraphMode::Path, GraphMode::Block][rng.usize(..3)];
                let scope = GraphScope { pass: at.pass, mode, focus, unfolded: Vec::new() };
                let folds = |graph: BlockGraph| graph.excerpt.details.iter().filter_map(|detail| detail.fold).collect();
                session.graph(&GraphScope { unfolded: session.graph(&scope).map(folds).unwrap_or_default(), ..scope });
            }
            7 => drop(session.diagram(at, 40)),
            8 => drop(session.search(at.pass, ["v_", "v1", "s[0:3]", "%1", "7"][rng.usize(..5)], 1..100)),
            9 => drop(step.as_ref().and_then(|step| session.showcase(&step.rule))),
            10 => drop(selection.and_then(|selection| session.story(selection, 20))),
            11 => drop(selection.zip(session.selection_at(rng.u32(..40))).map(|(a, b)| session.pairing([a, b]))),
            _ => drop(selected.map(|id| session.try_move(at, id, rng.i32(-20..20)))),
        }
    }
}
