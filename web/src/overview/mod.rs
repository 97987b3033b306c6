//! The Overview tab.

use yew::prelude::*;

use crate::engine::Answerer;

pub const QUESTIONS: &[Answerer] = &[];

#[function_component]
pub fn OverviewView() -> Html {
    Html::default()
}

#[function_component]
pub fn Surveyor(props: &html::ChildrenProps) -> Html {
    props.children.clone()
}
