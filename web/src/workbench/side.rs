//! The right pane: the decision, or one of the ways to ask.

use yew::prelude::*;

use super::decision::Decision;
use super::panes::Maximise;
use crate::ask::{SearchView, StoryView, SummaryView};
use crate::state::{Action, Side, use_store};

const TABS: [(Side, &str); 4] = [
    (Side::Decision, "This decision"),
    (Side::Selection, "Selection"),
    (Side::Search, "Search"),
    (Side::Summary, "Summary"),
];

#[derive(PartialEq, Properties)]
pub struct SidePaneProps {
    /// The divider at its edge.
    pub children: Html,
}

#[function_component]
pub fn SidePane(SidePaneProps { children }: &SidePaneProps) -> Html {
    let store = use_store();
    let tab = |(side, title): (Side, &str)| {
        html! { <button class="tab" aria-pressed={(store.side == side).to_string()} onclick={store.on(Action::ShowSide(side))}>{ title }</button> }
    };
    let (_, title) = TABS[store.side as usize];
    html! {
        <section class="pane decision" aria-label="Decision" hidden={store.maximised.is_some_and(|pane| pane != "decision")}>
            { children.clone() }
            <div class="pane-head">{ for TABS.map(tab) }<Maximise pane="decision" /></div>
            <div class="side scrolls" tabindex="0" role="group" aria-label={title}>
                // Always there, so that its live region announces the step that brings it back.
                <div hidden={store.side != Side::Decision}><Decision /></div>
                { match store.side {
                    Side::Decision => Html::default(),
                    Side::Selection => html! { <StoryView /> },
                    Side::Search => html! { <SearchView /> },
                    Side::Summary => html! { <SummaryView /> },
                } }
            </div>
        </section>
    }
}
