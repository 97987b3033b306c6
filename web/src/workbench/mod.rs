//! Stepping through a pass: the program, a picture, the decision in words, and the scrubber.

mod before_after;
mod decision;
mod listing;
mod row;
mod scrubber;
mod side;
mod side_by_side;
mod transport;
mod trial;

use wavelens::view::{Around, BlockId, BlockSummary, Position};
use yew::prelude::*;

use crate::browser::value_of;
use crate::engine::questions::Blocks;
use crate::engine::use_answer;
use crate::pictures::{self, Picture};
use crate::state::{Action, Same, Store, Tab, use_bench, use_store};
use crate::widgets::{Choices, sentence, words};
use before_after::BeforeAfter;
use listing::ProgramListing;
use side::SidePane;
pub use side_by_side::SideBySideView;
use transport::Transport;

#[function_component]
pub fn Workbench() -> Html {
    let (store, bench) = (use_store(), use_bench());
    if let Some(refusal) = &bench.refusal {
        return html! {
            <div class="empty">
                <p role="alert">{ words(&sentence(refusal)) }</p>
                <button class="primary" onclick={store.on(Action::ShowTab(Tab::Input))}>{ "Show the text" }</button>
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
                        <BlockPicker />
                    </div>
                    if split { <BeforeAfter /> } else { <ProgramListing /> }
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
    html! { <button key={title} class="tab" aria-pressed={is_shown.to_string()} onclick={store.on(action)}>{ title }</button> }
}

/// Goes to a block's first decision or, if it has none, only scrolls to it.
#[function_component]
fn BlockPicker() -> Html {
    let (store, bench) = (use_store(), use_bench());
    let blocks = use_answer(bench.position.map(|position| Blocks(position.pass))).value;
    let current = match store.around {
        Around::Block(block) => block,
        _ => bench.step().map(|step| step.block).unwrap_or_default(),
    };
    let labels = use_memo(blocks.clone(), |blocks| {
        let label = |block: &BlockSummary| {
            format!("{} · {} step{}", block.name, block.steps, if block.steps == 1 { "" } else { "s" })
        };
        blocks.iter().flat_map(|blocks| blocks.iter()).map(label).collect()
    });
    let onchange = store.map(move |event: Event| {
        let block = BlockId(value_of(&event).parse().unwrap_or(0));
        let first_step = blocks.as_ref().and_then(|blocks| blocks.get(block.index())?.first_step);
        match bench.position.zip(first_step) {
            Some((position, step)) => Action::GoTo(Position { step, ..position }),
            None => Action::Scroll(Around::Block(block)),
        }
    });
    html! { <select id="block-picker" class="small" aria-label="Block" {onchange}><Choices labels={Same(labels)} chosen={current.0} /></select> }
}
