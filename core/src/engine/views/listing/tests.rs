use crate::engine::run::Session;
use crate::view::{Around, Folding, Folds, InstrId, Listing, Position, Role, Selection, StepView, Stride};
use crate::{Document, Options, Pass};

const MATMUL: &str = include_str!("../../../../../static/examples/matmul-tiled.log");
const BARRIER: &str = include_str!("../../../../../static/examples/barrier.aco");
const ROOM: u32 = 15;

fn run(text: &str, passes: &[Pass]) -> Session {
    Document::read(text).unwrap().run(0, passes, &Options::default()).unwrap()
}

fn folding() -> Folding {
    Folding { room: ROOM, opened: Vec::new(), guest: None, kept: Vec::new() }
}

fn folded(session: &Session, at: Position, step: &StepView, selected: Option<InstrId>, folding: &Folding) -> Listing {
    session.folded_listing(at, Some(step), selected, Around::Decision, Some(folding))
}

fn shows(listing: &Listing, id: InstrId) -> bool {
    listing.rows.iter().any(|row| row.instr == Some(id))
}

/// A load, `between`, and the load's first user.
fn distant_wait(between: &str) -> (Session, Position, StepView) {
    let text = format!("; gpu: navi21\nglobal_load_dword v1, v0, s[0:1]\n{between}v_mul_f32 v3, v1, v1\ns_endpgm");
    let session = run(&text, &[Pass::Waits]);
    let at = session.showcase("wait-read").unwrap();
    let step = session.step(at).unwrap();
    (session, at, step)
}

#[test]
fn rows_and_folds_map_onto_each_other() {
    let folds = Folds(vec![2..5, 6..10]);
    assert_eq!((0..12).map(|row| folds.shown(row)).collect::<Vec<_>>(), [0, 1, 2, 2, 2, 3, 4, 4, 4, 4, 5, 6]);
    assert_eq!([1, 2, 3, 4, 5].map(|row| folds.behind(row)), [1..2, 2..5, 5..6, 6..10, 10..11]);
}

#[test]
fn the_anchor_the_candidate_and_the_culprit_of_every_step_fit_the_room() {
    let session = run(MATMUL, &[Pass::PreRa]);
    let stage = session.stage(Pass::PreRa).unwrap();
    let mut needed_folds = 0;
    for (number, gist) in stage.gists().enumerate() {
        let at = Position { pass: Pass::PreRa, step: number as u32 };
        let step = session.step(at).unwrap();
        let listing = folded(&session, at, &step, None, &folding());
        let is_marked = |id: &InstrId| step.evidence.marks.iter().any(|mark| mark.instr == *id);
        for id in [gist.anchor, gist.subject, gist.culprit].into_iter().flatten().filter(is_marked) {
            let row = listing.rows.iter().position(|row| row.instr == Some(id)).expect("no fold hides it");
            assert!(listing.principals.contains(&(listing.first + row as u32)), "step {number}");
        }
        assert!(listing.principals.len() <= ROOM as usize, "step {number}: {:?}", listing.principals);
        let plain = session.folded_listing(at, Some(&step), None, Around::Decision, None);
        needed_folds += usize::from(plain.principals.len() > ROOM as usize);
        // Every row that is shown is the one that the unfolded listing has in its place.
        for (row, shown) in listing.rows.iter().zip(listing.first..).filter(|(row, _)| row.fold.is_none()) {
            let place = listing.folds.behind(shown).start.checked_sub(plain.first);
            assert!(place.and_then(|place| plain.rows.get(place as usize)).is_none_or(|plain| plain == row));
        }
    }
    assert!(needed_folds > 100, "{needed_folds}");
}

#[test]
fn a_fold_says_what_it_holds_gives_up_the_selection_and_opens() {
    let (session, at, step) = distant_wait(&"v_mov_b32 v2, 0\ns_mov_b32 s2, 0\n".repeat(30));
    let listing = folded(&session, at, &step, None, &folding());
    let row = listing.rows.iter().find(|row| row.fold.is_some()).unwrap();
    assert_eq!(row.text, "56 instructions: 28 VALU, 28 SALU");

    let [first, _] = row.fold.as_ref().unwrap().ends;
    assert!(!shows(&listing, first) && shows(&folded(&session, at, &step, Some(first), &folding()), first));
    let opened = folded(&session, at, &step, None, &Folding { opened: listing.folds.0.clone(), ..folding() });
    assert_eq!((opened.total, opened.folds.0.len()), (listing.total + 55, 0));
    assert!(folded(&session, at, &step, None, &Folding { room: 80, ..folding() }).folds.0.is_empty());
}

#[test]
fn a_fold_over_several_blocks_leaves_the_title_of_the_last() {
    let block = |n| format!("s_cbranch_scc0 .L{n}\n.L{n}:\n{}", "v_mov_b32 v2, 0\n".repeat(9));
    let (session, at, step) = distant_wait(&(0..4).map(block).collect::<String>());
    let listing = folded(&session, at, &step, None, &folding());
    assert!(listing.rows.iter().any(|row| row.fold.is_some() && row.text.contains(" blocks: ")));
    for pair in listing.rows.windows(2).filter(|pair| pair[1].instr.is_some()) {
        assert_eq!(pair[0].block, pair[1].block);
    }
}

#[test]
fn a_guest_from_anywhere_in_the_program_fits_the_room_with_the_step() {
    let session = run(MATMUL, &[Pass::Waits]);
    let at = Position { pass: Pass::Waits, step: 0 };
    let step = session.step(at).unwrap();
    for (instr, _) in session.stage(at.pass).unwrap().input.instrs().step_by(7) {
        let folding = Folding { guest: Some(Selection { pass: at.pass, instr }), ..folding() };
        let listing = folded(&session, at, &step, None, &folding);
        assert!(shows(&listing, instr) && listing.principals.len() <= ROOM as usize, "{instr:?}: {listing:?}");
    }
}

#[test]
fn scans_cover_every_move_and_each_is_summed_up_with_its_true_count() {
    let session = run(MATMUL, &[Pass::PreRa]);
    let summary = session.overview().stages.remove(0);
    assert!(summary.scans.len() > 10 && summary.scans.windows(2).all(|pair| pair[0].end <= pair[1].start));
    let stage = session.stage(Pass::PreRa).unwrap();
    let mut all_moves = 0;
    for scan in summary.scans {
        let whole = session.step_by(Position { pass: Pass::PreRa, step: scan.end - 1 }, Stride::Scan).unwrap();
        assert_eq!(whole.evidence.sums_up, Some(scan.clone()));
        let gists: Vec<_> = scan.map(|step| stage.narrative.gist(step as usize)).collect();
        assert!(gists.iter().all(|gist| gist.anchor == whole.subject));
        for way in ["down", "up"] {
            let moves = gists.iter().filter(|gist| gist.rule.id == format!("moved-{way}")).count();
            let sentence = whole.headline.sentence.to_string().replace(" instructions", "").replace(" instruction", "");
            assert_eq!(sentence.contains(&format!(" {moves} {way}")), moves > 0, "{sentence}");
            all_moves += moves;
        }
    }
    assert_eq!(all_moves, stage.gists().filter(|gist| gist.rule.id.starts_with("moved-")).count());
}

#[test]
fn a_step_inside_a_scan_stays_a_decision_and_other_passes_have_no_scans() {
    let session = run(BARRIER, &[Pass::PreRa, Pass::Allocate, Pass::Waits]);
    let stages = session.overview().stages;
    let at = Position { pass: Pass::PreRa, step: stages[0].scans[0].start };
    assert_eq!(session.step_by(at, Stride::Scan), session.step(at));
    assert!(stages[1..].iter().all(|stage| stage.scans.is_empty()));
}

#[test]
fn a_block_is_summed_up_by_what_was_done_to_it() {
    let (session, ..) = distant_wait("");
    let visit = session.overview().stages[0].visits[0].clone();
    let whole = session.step_by(Position { pass: Pass::Waits, step: visit.end - 1 }, Stride::Block).unwrap();
    assert!(whole.headline.sentence.to_string().ends_with("it inserted 1 instruction."), "{}", whole.headline.sentence);
    let marks: Vec<_> = whole.evidence.marks.iter().map(|mark| (mark.role, mark.label.as_str())).collect();
    assert_eq!(marks, [(Role::Changed, "inserted")]);
}
