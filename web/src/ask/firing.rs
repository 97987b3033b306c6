//! Runs to the next step that a rule decides.

use serde::{Deserialize, Serialize};
use wavelens::Error;
use wavelens::view::Position;
use yew::prelude::*;

use crate::engine::{Desk, Question, use_connection};
use crate::state::{Action, use_bench, use_store};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct NextFiring {
    pub rule: String,
    pub from: Option<Position>,
}

impl Question for NextFiring {
    type Answer = Option<Position>;

    fn answer(self, desk: &mut Desk) -> Result<Self::Answer, Error> {
        Ok(desk.session()?.next_firing(&self.rule, self.from))
    }
}

#[derive(PartialEq, Properties)]
pub struct NextFiringProps {
    pub rule: AttrValue,
    #[prop_or_default]
    pub id: Option<AttrValue>,
    #[prop_or_default]
    pub class: Classes,
    /// Keeps the right pane's tab, for a list that the user is working through.
    #[prop_or_default]
    pub stays: bool,
    pub children: Html,
}

#[function_component]
pub fn NextFiringButton(props: &NextFiringProps) -> Html {
    let (store, bench) = (use_store(), use_bench());
    let connection = use_connection();
    let ticket = use_mut_ref(|| None);
    let (rule, stays) = (props.rule.to_string(), props.stays);
    let onclick = move |_| {
        let from = bench.position.map(|here| Position { step: here.step + 1, ..here });
        let (store, never) = (store.clone(), format!("The rule {rule} decides no step in this shader."));
        let deliver = move |answer| {
            store.dispatch(Action::ShowRule(None));
            store.dispatch(match answer {
                Ok(Some(position)) if stays => Action::Visit(position),
                Ok(Some(position)) => Action::GoTo(position),
                Ok(None) => Action::Mishap(Some(never)),
                Err(cause) => Action::Mishap(Some(cause)),
            });
        };
        *ticket.borrow_mut() = Some(connection.ask(&NextFiring { rule: rule.clone(), from }, deliver));
    };
    html! { <button id={props.id.clone()} class={props.class.clone()} {onclick}>{ props.children.clone() }</button> }
}
