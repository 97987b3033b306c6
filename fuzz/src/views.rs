//! Asks a session for everything that the page and the command draw.

use std::collections::HashSet;
use std::io::sink;

use fastrand::Rng;
use wavelens::Session;
use wavelens::view::{Around, GraphScope, Position, Selection};

pub fn of_session(session: &Session, rng: &mut Rng) {
    let mut printed = session.output().into_bytes();
    session.write_trace(&mut printed).expect("memory takes everything");
    assert!(
        !printed.iter().any(|byte| byte.is_ascii_control() && !b"\n\t".contains(byte)),
        "a control code is printed"
    );
    session.statistics();
    session.clk();
    session.highlights();
    if rng.u8(..8) == 0 {
        session.write_trace_json(&mut sink()).expect("a sink takes everything");
        session.write_output_json(&mut sink()).expect("a sink takes everything");
    }
    let stages = session.overview().stages;
    let chosen = rng.usize(..stages.len().max(1));
    for (index, stage) in stages.iter().enumerate() {
        let (pass, steps) = (stage.pass, stage.outcomes.len() as u32);
        // Every step of a short trace. Of a long one, a sample and the first step of each rule.
        let stride = steps as usize / 24 + 1;
        let mut wanted: HashSet<u32> = (0..steps).step_by(stride).collect();
        let rules = session.search(pass, &pass.name()[..1]).rules.into_iter().chain(session.search(pass, "-").rules);
        let firsts = rules.filter_map(|firings| session.next_firing(&firings.rule, None));
        wanted.extend(firsts.filter(|first| first.pass == pass).map(|first| first.step));
        for step in (0..steps).filter(|step| wanted.contains(step)) {
            session.step(Position { pass, step }).expect("the overview counted this step");
        }
        if index == chosen {
            let at = Position { pass, step: rng.u32(..=steps) };
            let subject = session.step(at).and_then(|step| step.subject).map(|instr| Selection { pass, instr });
            let by_line = session.selection_at(rng.u32(..40)).filter(|_| rng.bool());
            of_step(session, at, by_line.or(subject), rng);
        }
    }
}

pub fn of_step(session: &Session, at: Position, selection: Option<Selection>, rng: &mut Rng) {
    let step = session.step(at);
    let selected = selection.and_then(|selection| session.follow(selection, at.pass));
    let around = [Around::Decision, Around::Selection, Around::Row(rng.u32(..99))][rng.usize(..3)];
    session.blocks(at.pass);
    session.listing(at, step.as_ref(), selected, around);
    session.listing_text(at);
    session.before_and_after(at.pass, step.as_ref(), selected, around);
    session.pressure(at, selected, around, rng.bool());
    session.barriers(at, selected, around, None);
    session.timeline(at, 0..200);
    session.graph(&GraphScope { pass: at.pass, block: None, focus: selected.into_iter().collect(), limit: 40 });
    session.diagram(at, 40);
    session.search(at.pass, "v_");
    step.and_then(|step| session.showcase(&step.rule));
    selection.and_then(|selection| session.story(selection, 20));
    selected.map(|id| session.try_move(at, id, rng.i32(-20..20)));
}
