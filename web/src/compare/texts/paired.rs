//! Has the worker pair the shaders, and shows the chosen one beside its partner.

use std::rc::Rc;

use wasm_bindgen_futures::spawn_local;
use wavelens::view::{Bond, ShaderPair, TextDiff};
use yew::prelude::*;

use super::listings::Listings;
use super::pairs::{AllPairs, show};
use super::questions::{Against, DiffOf, PairOf, Progress, SetAside};
use super::second::PARTNER;
use crate::compare::figures::{cycles, empty, figures, notes};
use crate::engine::{Connection, use_answer, use_connection};
use crate::state::{Action, Same, Text, Work, use_store};
use crate::widgets::{Numbered, Select};

#[derive(PartialEq, Properties)]
pub struct PairedProps {
    pub against: Against,
    /// The second.
    pub text: Text,
    /// Of side A and side B.
    pub names: [String; 2],
}

#[function_component]
pub fn Paired(PairedProps { against, text, names }: &PairedProps) -> Html {
    let (store, connection, round) = (use_store(), use_connection(), use_state(|| 0));
    let reply = use_answer(Some(DiffOf(against.clone(), *round)));
    let (open, has_worked) = (usize::from(against.swapped), use_mut_ref(|| false));
    use_effect_with(reply.fresh().cloned().map(Same), {
        let (store, second) = (store.clone(), against.second.clone());
        let connection = Connection { text: text.clone(), ..connection };
        move |progress| match progress.as_deref() {
            Some(Progress::LacksSecond) => {
                has_worked.replace(true);
                spawn_local(async move {
                    _ = connection.answer(&SetAside(second)).await;
                    round.set(*round + 1);
                });
            }
            Some(Progress::Reading(_)) => round.set(*round + 1),
            // Whoever brings a second text wants to see a shader that differs.
            Some(Progress::Done(diff)) if has_worked.replace(false) && store.work.detail(PARTNER).is_none() => {
                let mut affected = diff.pairs.iter().filter(|pair| pair.change.is_affected());
                if !affected.clone().any(|pair| pair.shaders[open] == store.work.shader) {
                    affected.next().into_iter().for_each(|pair| store.dispatch(show(pair.shaders[open])));
                }
            }
            _ => {}
        }
    });
    match (reply.value, reply.error) {
        (Some(progress), _) if matches!(*progress, Progress::Done(_)) => {
            html! { <Results against={against.clone()} progress={Same(progress)} names={names.clone()} /> }
        }
        (_, Some(cause)) => empty(&format!("The second text cannot be compared: {cause}")),
        (progress, None) => html! {
            <div class="empty" aria-busy="true">
                <p>{ "Reading both texts…" }</p>
                if let Some(&Progress::Reading([read, all])) = progress.as_deref() {
                    <progress value={read.to_string()} max={all.to_string()} aria-label="Shaders read" />
                }
            </div>
        },
    }
}

#[derive(PartialEq, Properties)]
struct ResultsProps {
    against: Against,
    progress: Same<Progress>,
    names: [String; 2],
}

/// The open shader's partner: the one that the user chose for it, or else the one that was found.
fn partner(diff: &TextDiff, work: &Work, open: usize, shader: u32) -> Option<(u32, Bond)> {
    let found =
        diff.pairs.iter().find(|pair| pair.shaders[open] == shader).map(|pair| (pair.shaders[1 - open], pair.bond));
    let chosen = work.detail(PARTNER).and_then(|both| both.strip_prefix(&format!("{shader} "))?.parse().ok());
    let is_other =
        |&chosen: &u32| (chosen as usize) < diff.titles[1 - open].len() && found.is_none_or(|it| it.0 != chosen);
    chosen.filter(is_other).map(|chosen| (chosen, Bond::User)).or(found)
}

#[function_component]
fn Results(ResultsProps { against, progress, names }: &ResultsProps) -> Html {
    let Progress::Done(diff) = &**progress else { unreachable!("there are results only once it is done") };
    let (store, open) = (use_store(), usize::from(against.swapped));
    let is_many = diff.titles.iter().any(|titles| titles.len() > 1);
    let shows_all = use_state_eq(|| is_many);
    let shader = store.work.shader.min(diff.titles[open].len() as u32 - 1);
    let partner = partner(diff, &store.work, open, shader);
    let chosen = partner.map(|(partner, bond)| (if open == 0 { [shader, partner] } else { [partner, shader] }, bond));
    let scrolled = use_state(|| None);
    let row = scrolled.filter(|(of, _)| *of == chosen).map(|(_, row)| row);
    let reply = use_answer(chosen.map(|(shaders, bond)| PairOf { against: against.clone(), shaders, bond, row }));
    let shown = reply.value.as_ref().filter(|shown| shown.as_ref().as_ref().is_some());
    let pair = shown.and_then(|shown| Some(&shown.as_ref().as_ref()?.pair));
    let labels = use_memo(diff.titles[1 - open].clone(), |titles| {
        Same(Rc::new(titles.iter().zip(1..).map(|(title, number): (_, u32)| format!("{number}: {title}")).collect()))
    });

    let listings = match (shown, pair, &reply.error) {
        (Some(shown), Some(pair), _) => {
            let title = |side: usize| {
                format!("{}: {} · {}", ["A", "B"][side], diff.titles[side][pair.shaders[side] as usize], names[side])
            };
            let (key, on_need) = (format!("{:?}", pair.shaders), move |row| scrolled.set(Some((chosen, row))));
            html! { <>{ for [html! { <Listings {key} shown={Same(Rc::clone(shown))} titles={[0, 1].map(title)} {on_need} /> }] }</> }
        }
        (.., Some(cause)) => empty(cause),
        _ if chosen.is_some() => empty("Lining the two up"),
        _ => empty(
            "Nothing in the second text has this shader's hash or name, or is much like it. To compare it all the same, choose a partner above",
        ),
    };
    let tab = |is_all: bool, title: &str| {
        let shows_all = shows_all.clone();
        html! { <button class="tab" aria-pressed={(*shows_all == is_all).to_string()} onclick={move |_| shows_all.set(is_all)}>{ title }</button> }
    };
    html! {
        <div class="workbench split" aria-busy={(chosen.is_some() && !reply.is_fresh).to_string()}>
            <section class="pane program" aria-label="Both listings">
                <div class="pane-head">
                    <h2 class="clipped">{ format!("Shader {}: {}, against", shader + 1, diff.titles[open][shader as usize]) }</h2>
                    <Select class="small" label="Its partner in the second text" value={partner.map_or_else(String::new, |it| it.0.to_string())}
                        on_choose={store.map(move |partner| Action::Detail(PARTNER, format!("{shader} {partner}")))}>
                        <option value="" hidden=true>{ "no partner" }</option><Numbered labels={Same::clone(&labels)} />
                    </Select>
                    <span class="muted bond">{ pair.map(ShaderPair::how_paired) }</span>
                </div>
                { listings }
            </section>
            <section class="pane" aria-label="Differences">
                <div class="pane-head">
                    if is_many { { tab(true, "All shaders") }{ tab(false, "This pair") } } else { <h2>{ "Differences" }</h2> }
                </div>
                <div class="side scrolls summary" tabindex="0" role="group" aria-label="Figures">
                    { for diff.problems.iter().take(1).map(|first| html! { <p class="warn">{ format!("Not wholly read: {}. {first}.", diff.problems.len()) }</p> }) }
                    if *shows_all {
                        <AllPairs progress={progress.clone()} {open} {shader} />
                    } else if let Some(ShaderPair { change, .. }) = pair {
                        { cycles(change) }
                        <p>{ if change.instructions_changed == 0 { "Both have the same code.".into() } else { change.summary() + "." } }</p>
                        { figures(&change.figures, false) }
                        { notes(&change.notes) }
                    } else {
                        <p class="muted">{ "Without a partner there are no figures to compare." }</p>
                    }
                </div>
            </section>
        </div>
    }
}
