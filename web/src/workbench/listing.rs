//! The program at this step, with each instruction's role, and arcs from causes to effects.

use std::ops::Range;
use std::rc::Rc;

use wavelens::view::{Around, BlockId, Evidence, InstrId, Link, Listing, MOST_ARCS, Mark, Role, Selection, Trial};
use yew::prelude::*;

use super::block_picker::leading_row;
use super::row::{RowView, fold_view};
use super::trial::{self, use_dragging};
use crate::browser::target_within;
use crate::engine::questions::Frame;
use crate::state::{Action, Store, use_bench, use_store};
use crate::widgets::{Pin, ROW_HEIGHT, Register, Reveal, Rows, role_class};

/// How far an arc bulges to the left, in pixels.
const ARC_REACH: u32 = 16;

#[derive(PartialEq, Properties)]
pub struct ListingProps {
    /// Told which block is on screen.
    pub on_block: Callback<BlockId>,
}

#[function_component]
pub fn ProgramListing(ListingProps { on_block }: &ListingProps) -> Html {
    let (store, bench) = (use_store(), use_bench());
    let lit = use_state_eq(|| None);
    let pass = bench.frame.as_ref().map(|frame| frame.position.pass);
    let on_select =
        use_memo(pass, |&pass| store.map(move |instr| Action::Select(pass.map(|pass| Selection { pass, instr }))));
    let (ondragstart, ondragover) = use_dragging();
    let list = use_memo((bench.answered(), (*lit).clone(), store.reveals), |(bench, lit, _)| {
        bench.frame.as_ref().map(|frame| list(frame, bench.trial(), lit.clone(), on_select, on_block.clone(), &store))
    });
    let onmouseover = {
        let lit = lit.setter();
        move |event: MouseEvent| {
            let word = target_within(&event, ".t-reg, .t-temp").and_then(|token| token.text_content());
            lit.set(word.as_deref().map(Register::spelt));
        }
    };
    html! { <div class="fills" {onmouseover} {ondragstart} {ondragover}>{ Option::clone(&list) }</div> }
}

fn list(
    frame: &Rc<Frame>,
    trial: Option<&Trial>,
    lit: Option<Register>,
    on_select: Rc<Callback<InstrId>>,
    on_block: Callback<BlockId>,
    store: &Store,
) -> Html {
    let listing = &frame.listing;
    let draw = {
        let (frame, trial, store) = (frame.clone(), trial.cloned(), store.clone());
        move |range| {
            let marks = trial.as_ref().map(|trial| trial::marks(trial, frame.selected));
            let marks =
                marks.as_ref().or(evidence(&frame).map(|evidence| &evidence.marks)).map_or(&[][..], Vec::as_slice);
            let overlay =
                trial.as_ref().map_or_else(|| arcs(&frame), |trial| trial::overlay(trial, &frame.listing.folds));
            html! { <>{ rows(&frame, marks, range, &lit, &on_select, &store) }{ overlay }</> }
        }
    };
    let on_view = {
        let frame = frame.clone();
        move |in_view| {
            let Listing { centre, first, rows, .. } = &frame.listing;
            let row =
                leading_row(frame.around, *centre, &in_view).checked_sub(*first).and_then(|at| rows.get(at as usize));
            row.into_iter().for_each(|row| on_block.emit(row.block));
        }
    };
    let pins = if trial.is_some() { Vec::new() } else { pins(frame) };
    html! {
        <Rows label="Program at this step" class={classes!("listing", (listing.pressure_scale > 0).then_some("with-pressure"))}
            linked=true total={listing.total} loaded={listing.first..listing.first + listing.rows.len() as u32} {draw}
            reveal={Reveal::of(frame, store.reveals)} {pins} {on_view} on_need={store.map(|row| Action::Scroll(Around::Row(row)))} />
    }
}

fn row_of(listing: &Listing, id: InstrId) -> Option<u32> {
    listing.places.iter().find(|(placed, _)| *placed == id).map(|&(_, row)| row)
}

fn evidence(frame: &Frame) -> Option<&Evidence> {
    frame.step.as_ref().map(|step| &step.evidence)
}

/// The first row of each leading role or, without any, of the step.
fn pins(frame: &Frame) -> Vec<Pin> {
    let listing = &frame.listing;
    let pin = |role: Role| {
        let mark = evidence(frame)?.marks.iter().find(|mark| mark.role == role && !mark.label.is_empty())?;
        let row = row_of(listing, mark.instr)?;
        let line = row.checked_sub(listing.first).and_then(|at| listing.rows.get(at as usize)?.line);
        let label = line.map_or_else(|| mark.label.clone(), |line| format!("line {line}: {}", mark.label));
        Some(Pin { row, label, tone: role_class(role) })
    };
    let mut pins: Vec<_> =
        [Role::Current, Role::Culprit, Role::Refused, Role::Candidate].into_iter().filter_map(pin).collect();
    if pins.is_empty() && frame.step.is_some() {
        // The selection may be one end of the principals.
        let Range { start, end } = listing.principals;
        let row = if frame.selected.and_then(|id| row_of(listing, id)) == Some(start) { end - 1 } else { start };
        pins.push(Pin { row, label: "this step".into(), tone: role_class(Role::Current) });
    }
    pins
}

fn rows(
    frame: &Frame,
    marks: &[Mark],
    range: Range<u32>,
    lit: &Option<Register>,
    on_select: &Callback<InstrId>,
    store: &Store,
) -> Html {
    let (listing, evidence) = (&frame.listing, evidence(frame));
    let row = |index: u32| {
        let row = &listing.rows[(index - listing.first) as usize];
        if let Some(fold) = &row.fold {
            // Its members change from step to step, so its element is found again by counting.
            let above = listing.rows[..(index - listing.first) as usize].iter();
            let key = format!("fold {}", above.filter(|above| above.fold.is_some()).count());
            return fold_view(key, row, fold, index, store.on(Action::Unfold(listing.folds.behind(index), index)));
        }
        let mark = marks.iter().find(|mark| Some(mark.instr) == row.instr);
        let group = evidence
            .zip(row.instr)
            .and_then(|(evidence, id)| evidence.groups.iter().find(|group| group.members.contains(&id)));
        // A source line is named where it changes. A wait between two rows of one line changes nothing.
        let above =
            listing.rows[..(index - listing.first) as usize].iter().rev().take_while(|above| above.instr.is_some());
        let shows_source =
            row.source.as_ref().is_some_and(|own| above.filter_map(|above| above.source.as_ref()).next() != Some(own));
        // By instruction, so that the rows that a move shifts are only placed anew.
        let key = row.instr.map_or_else(|| format!("block {}", row.block.0), |id| id.0.to_string());
        html! {
            <RowView {key} row={row.clone()} {index} mark={mark.cloned()} group={group.map(|group| (group.number, group.strong))}
                is_selected={row.instr.is_some() && row.instr == frame.selected} pressure_scale={listing.pressure_scale}
                is_draggable=true {shows_source} lit={lit.clone()} {on_select} />
        }
    };
    range.map(row).collect()
}

fn arcs(frame: &Frame) -> Html {
    let arc = |link: &Link| {
        let middle = |id| row_of(&frame.listing, id).map(|row| row * ROW_HEIGHT + ROW_HEIGHT / 2);
        let (from, to) = (middle(link.from)?, middle(link.to)?);
        let left = ARC_REACH - (6 + from.abs_diff(to) / ROW_HEIGHT * 2).min(ARC_REACH - 2);
        let (turn_out, turn_in) = if from < to { (from + 10, to - 10) } else { (from - 10, to + 10) };
        let curve =
            format!("M{ARC_REACH} {from}Q{left} {from} {left} {turn_out}V{turn_in}Q{left} {to} {ARC_REACH} {to}");
        Some(html! { <path d={format!("{curve}m-4 -4l4 4l-4 4")}><title>{ &link.label }</title></path> })
    };
    let links = evidence(frame).into_iter().flat_map(|evidence| &evidence.links).take(MOST_ARCS);
    html! { <svg class="arcs" aria-hidden="true">{ for links.filter_map(arc) }</svg> }
}
