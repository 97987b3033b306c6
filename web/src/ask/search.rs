//! Finds instructions by opcode, register or line, and rules by name.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use wavelens::view::{Firings, InstrMatch, Matches, Position};
use wavelens::{Error, Pass, count};
use web_sys::HtmlElement;
use yew::prelude::*;

use super::firing::NextFiringButton;
use crate::browser::value_of;
use crate::engine::{Desk, Question, use_answer};
use crate::state::{Action, Side, use_bench, use_store};
use crate::widgets::{bring_into_view, highlighted, inert};

/// The work's detail that holds what is typed.
const QUERY: &str = "search";
const PAGE: u32 = 100;

/// With the number of the first hit that is wanted, from 0.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Search(Pass, String, u32);

impl Question for Search {
    type Answer = Matches;

    fn answer(self, desk: &mut Desk) -> Result<Self::Answer, Error> {
        let Self(pass, query, first) = self;
        Ok(desk.session()?.search(pass, &query, first as usize..(first + PAGE) as usize))
    }
}

/// Selects a hit, at a step where the listing has it.
fn show(hit: &InstrMatch) -> Action {
    let (selection, added_at) = (hit.selection, hit.added_at.unwrap_or(0));
    Action::Decide(Rc::new(move |state| {
        let is_there = state.work.pass.is_none_or(|pass| pass == selection.pass) && state.work.step >= added_at;
        let step = if is_there { state.work.step } else { added_at };
        Some(Action::All(vec![Action::Visit(Position { pass: selection.pass, step }), Action::Reveal(selection)]))
    }))
}

/// The hit that the user has come to. It counts only for one pass and query.
#[derive(Clone, Default, PartialEq)]
struct Cursor {
    search: (Option<Pass>, String),
    hit: Option<u32>,
    /// Goes up with each move, so that a move to the same hit shows it again.
    moves: u32,
}

#[function_component]
pub fn SearchView() -> Html {
    let (store, bench) = (use_store(), use_bench());
    let (field, current) = (use_node_ref(), use_node_ref());
    use_effect_with(field.clone(), |field| _ = field.cast::<HtmlElement>().map(|field| field.focus()));
    let query = store.work.detail(QUERY).unwrap_or_default().to_owned();
    let pass = bench.position.map(|position| position.pass);
    let search = (pass, query.clone());
    let cursor = use_state(Cursor::default);
    let at = cursor.hit.filter(|_| cursor.search == search);
    let first = at.unwrap_or(0) / PAGE * PAGE;
    let reply = use_answer(pass.filter(|_| !query.trim().is_empty()).map(|pass| Search(pass, query.clone(), first)));

    // The hit may be on a page that is still to come, so it is shown once it is there.
    let hit = reply.fresh().zip(at).and_then(|(matches, at)| matches.instrs.get((at - first) as usize).cloned());
    let shown_moves = use_mut_ref(|| 0);
    use_effect_with((hit, cursor.moves), {
        let (store, current) = (store.clone(), current.clone());
        move |(hit, moves)| {
            if let Some(hit) = hit.as_ref().filter(|_| shown_moves.replace(*moves) != *moves) {
                store.dispatch(show(hit));
                current.cast().iter().for_each(bring_into_view);
            }
        }
    });
    let go_to_hit_of = Callback::from(move |(query, hit)| {
        cursor.set(Cursor { search: (pass, query), hit: Some(hit), moves: cursor.moves + 1 })
    });
    let go_to = go_to_hit_of.reform({
        let query = query.clone();
        move |hit| (query.clone(), hit)
    });
    let onkeydown = {
        let (store, go_to, query) = (store.clone(), go_to.clone(), query.clone());
        let hits = reply
            .fresh()
            .map(|matches| matches.instr_count)
            .or(at.and(reply.value.as_ref()).map(|matches| matches.instr_count));
        move |event: KeyboardEvent| match (&*event.key(), hits) {
            // A busy page may not have drawn what was just typed.
            ("Enter", _) if value_of(&event) != query => go_to_hit_of.emit((value_of(&event), 0)),
            ("Enter", Some(hits @ 1..)) if event.shift_key() => go_to.emit((at.unwrap_or(0) + hits - 1) % hits),
            ("Enter", Some(hits @ 1..)) => go_to.emit(at.map_or(0, |at| (at + 1) % hits)),
            // The answer is still to come.
            ("Enter", None) => go_to.emit(0),
            ("Escape", _) => {
                event.prevent_default();
                store.dispatch(Action::All(vec![
                    Action::Detail(QUERY, String::new()),
                    Action::ShowSide(Side::Decision),
                ]));
            }
            _ => {}
        }
    };
    let entry = |(found, index): (&InstrMatch, u32)| {
        let asked_line = reply.value.as_ref().and_then(|matches| matches.line).filter(|_| index == 0);
        let mut place = match (found.line, found.added_at) {
            (Some(line), _) => format!("line {line}"),
            (None, Some(step)) => format!("added at step {}", step + 1),
            (None, None) => "added by an earlier pass".into(),
        };
        if let Some(line) = asked_line.filter(|&line| found.line != Some(line)) {
            place += &format!(" · also line {line}, in another dump");
        }
        if Some(found.selection.pass) != pass {
            place += &format!(" · only in “{}”", found.selection.pass.title());
        }
        html! {
            <button ref={if at == Some(index) { current.clone() } else { NodeRef::default() }} class="entry context hit"
                onclick={go_to.reform(move |_| index)} aria-current={(store.work.selection == Some(found.selection)).then_some("true")}>
                <code class="clipped">{ highlighted(&found.text, None) }</code>
                <small>{ format!("{} · {place}", found.block) }</small>
            </button>
        }
    };
    let results = reply.value.as_deref().map(|&Matches { ref rules, ref instrs, first, instr_count, .. }| {
        let are_here = instrs.iter().all(|found| Some(found.selection.pass) == pass);
        let heading = if are_here { "Instructions after this pass" } else { "Instructions" };
        let end = first + instrs.len() as u32;
        html! {
            <>
                if !rules.is_empty() {
                    <h3>{ "Rules: run to the next firing" }</h3>
                    { for rules.iter().map(rule_entry) }
                }
                <h3 role="status">{ format!("{heading}: {instr_count}") }</h3>
                if instr_count > PAGE {
                    <div class="paging">
                        <button class="small" disabled={first == 0} onclick={go_to.reform(move |_| first.saturating_sub(PAGE))}>{ "Previous" }</button>
                        <span class="muted">{ format!("{} to {end}", first + 1) }</span>
                        <button class="small" disabled={end >= instr_count} onclick={go_to.reform(move |_| end)}>{ "Next" }</button>
                    </div>
                }
                { for instrs.iter().zip(first..).map(entry) }
            </>
        }
    });
    let hint = "Search by opcode, register, line number or rule. Enter goes to the next hit, and Escape leaves.";
    html! {
        <>
            <input ref={field} type="search" class="search" aria-label="Search" placeholder="ds_write, v12, %7, 120, barrier…" value={query}
                oninput={store.map(|event: InputEvent| Action::Detail(QUERY, value_of(&event)))} {onkeydown} />
            { results.unwrap_or_else(|| html! { <p class="caption">{ hint }</p> }) }
        </>
    }
}

pub(super) fn rule_entry(firings: &Firings) -> Html {
    html! {
        <NextFiringButton rule={firings.rule.clone()} class="entry context" stays=true>
            <span>{ inert(&firings.title.as_str().into()) }</span>
            <small>{ format!("{} · {}", firings.rule, count(firings.count, "step")) }</small>
        </NextFiringButton>
    }
}
