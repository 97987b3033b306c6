//! Stepping through a pass: the program, a picture, the decision in words, and the scrubber.

mod before_after;
mod block_picker;
mod decision;
mod listing;
mod row;
mod scrubber;
mod side;
mod side_by_side;
mod transport;
mod trial;

use wavelens::view::BlockId;
use yew::prelude::*;

use crate::chrome::ResetOptions;
use crate::engine::Answerer;
use crate::pictures::{self, Picture};
use crate::state::{Action, Store, Tab, use_bench, use_store};
use crate::widgets::{sentence, words};
use before_after::BeforeAfter;
use block_picker::BlockPicker;
use listing::ProgramListing;
use side::SidePane;
pub use side_by_side::SideBySideView;
use transport::Transport;

pub const QUESTIONS: &[Answerer] = &[];

#[function_component]
pub fn Workbench() -> Html {
    let (store, bench) = (use_store(), use_bench());
    let on_screen = use_state_eq(BlockId::default);
    let on_block = use_callback(on_screen.setter(), |block, on_screen| on_screen.set(block));
    if let Some(refusal) = &bench.refusal {
        return html! {
            <div class="empty">
                <p role="alert">{ words(&sentence(refusal)) }</p>
                <button class="primary" onclick={store.on(Action::ShowTab(Tab::Input))}>{ "Show the text" }</button>
                <ResetOptions />
            </div>
        };
    }
    let (offered, shown) = pictures::choose(&store, &bench);
    let picture_tab = |picture: &&Picture| {
        let is_shown = shown.is_some_and(|shown| shown.id == picture.id);
        pane_tab(picture.title, is_shown, Action::ShowPicture(picture.id), &store)
    };
    let split = store.before_and_after;
    let program_tab = |(title, splits)| pane_tab(title, split == splits, Action::ShowBeforeAndAfter(splits), &store);
    html! {
        <>
            <div class={classes!("workbench", split.then_some("split"))} data-picture={shown.filter(|_| !split).map(|picture| picture.id)}>
                <section class="pane program" aria-label="Program">
                    <div class="pane-head">
                        { for [("Program at this step", false), ("Before and after", true)].map(program_tab) }
                        <span class="spacer" />
                        <BlockPicker on_screen={*on_screen} />
                    </div>
                    if split { <BeforeAfter {on_block} /> } else { <ProgramListing {on_block} /> }
                </section>
                <section class="pane picture" aria-label="Picture" hidden={split}>
                    <div class="pane-head">{ for offered.iter().map(picture_tab) }</div>
                    { shown.filter(|_| !split).map(|picture| (picture.draw)()) }
                </section>
                <SidePane />
            </div>
            <Transport />
        </>
    }
}

fn pane_tab(title: &'static str, is_shown: bool, action: Action, store: &Store) -> Html {
    // Where the pane is narrow, only a title's last word is left.
    let (first_words, last) = title.split_at(title.rfind(' ').map_or(0, |space| space + 1));
    html! {
        <button key={title} class="tab" aria-label={title} aria-pressed={is_shown.to_string()} onclick={store.on(action)}>
            <span><span class="first-words">{ first_words }</span>{ last }</span>
        </button>
    }
}
