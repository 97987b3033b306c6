//! Stepping through a pass: the program, a picture, the decision in words, and the scrubber.

mod before_after;
mod block_picker;
mod decision;
mod frame;
mod listing;
mod panes;
mod row;
mod scrubber;
mod side;
mod side_by_side;
mod stride;
mod transport;
mod trial;

use wavelens::view::BlockId;
use yew::prelude::*;

use crate::chrome::Refusal;
use crate::engine::Answerer;
use crate::pictures::{self, Picture};
use crate::state::{Action, Store, use_bench, use_store};
use before_after::BeforeAfter;
use block_picker::BlockPicker;
pub use frame::FoldedFrame;
use listing::ProgramListing;
use panes::{Divider, Maximise};
use side::SidePane;
pub use side_by_side::SideBySideView;
use transport::Transport;

pub const QUESTIONS: &[Answerer] = &[Answerer::of::<FoldedFrame>()];

#[function_component]
pub fn Workbench() -> Html {
    let (store, bench) = (use_store(), use_bench());
    let on_screen = use_state_eq(BlockId::default);
    let on_block = use_callback(on_screen.setter(), |block, on_screen| on_screen.set(block));
    let cuts = use_state_eq(panes::remembered_cuts);
    if bench.refusal.is_some() || bench.unfinished(&store).is_some() {
        return html! { <Refusal /> };
    }
    let (offered, shown) = pictures::choose(&store, &bench);
    let chosen = shown.map(|picture| picture.id);
    let picture_tab = |picture: &&Picture| {
        pane_tab(picture.title, chosen == Some(picture.id), Action::ShowPicture(picture.id), &store)
    };
    let split = store.before_and_after;
    let program_tab = |(title, splits)| pane_tab(title, split == splits, Action::ShowBeforeAndAfter(splits), &store);
    let is_covered = |pane| store.maximised.is_some_and(|maximised| maximised != pane);
    let shown = shown.filter(|_| !split && !is_covered("picture"));
    let class =
        classes!("workbench", split.then_some("split"), cuts.map(|_| "sized"), store.maximised.map(|_| "maximised"));
    let gutter = row::gutter_for(bench.frame.iter().flat_map(|frame| &frame.listing.rows));
    let style = gutter + &cuts.map(panes::style_of).unwrap_or_default();
    html! {
        <>
            <div {class} {style} data-picture={shown.map(|picture| picture.id)}>
                if !is_covered("program") {
                    <section class="pane program" aria-label="Program">
                        <div class="pane-head">
                            { for [("Program at this step", false), ("Before and after", true)].map(program_tab) }
                            <span class="spacer" />
                            <BlockPicker on_screen={*on_screen} />
                            if !split {
                                <button class="pane-tool" aria-label="Fold rows" title="Fold rows, so that all that a step is about is in view (Shift F)"
                                    aria-pressed={store.folds().to_string()} onclick={store.on(Action::ToggleFolds)}>
                                    <svg viewBox="0 0 16 16" aria-hidden="true"><path d="M2 8h12M5 2l3 3 3-3M5 14l3-3 3 3" /></svg>
                                </button>
                            }
                            <Maximise pane="program" />
                        </div>
                        if split { <BeforeAfter {on_block} /> } else { <ProgramListing {on_block} /> }
                    </section>
                }
                <section class="pane picture" aria-label="Picture" hidden={shown.is_none()}>
                    <Divider which=0 cuts={cuts.clone()} />
                    <div class="pane-head">{ for offered.iter().map(picture_tab) }<Maximise pane="picture" /></div>
                    { shown.map(|picture| (picture.draw)()) }
                </section>
                <SidePane><Divider which=1 {cuts} /></SidePane>
            </div>
            <Transport />
        </>
    }
}

fn pane_tab(title: &'static str, is_shown: bool, action: Action, store: &Store) -> Html {
    // Where the pane is narrow, only the word that tells the tabs apart is left.
    let (first_words, rest) = title.split_at(title.rfind(' ').map_or(0, |space| space + 1));
    let (first_words, word, last_words) = match title.strip_prefix("Program") {
        Some(last_words) => ("", "Program", last_words),
        None => (first_words, rest, ""),
    };
    html! {
        <button key={title} class="tab" aria-label={title} aria-pressed={is_shown.to_string()} onclick={store.on(action)}>
            <span><span class="first-words">{ first_words }</span>{ word }<span class="last-words">{ last_words }</span></span>
        </button>
    }
}
