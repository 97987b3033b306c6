//! A pass's input beside its output.

use std::rc::Rc;

use wavelens::view::Around;
use yew::prelude::*;

use super::side_by_side::SideBySideView;
use crate::engine::questions::{BeforeAndAfter, FrameAt};
use crate::engine::use_answer;
use crate::state::{Action, use_bench, use_store};
use crate::widgets::Reveal;

#[function_component]
pub fn BeforeAfter() -> Html {
    let (store, bench) = (use_store(), use_bench());
    let wanted =
        bench.position.map(|position| FrameAt { position, around: store.around, selection: store.work.selection });
    let Some(answer) = use_answer(wanted.map(BeforeAndAfter)).value else { return Html::default() };
    let (around, pairs) = &*answer;
    let (row, occasion) = (pairs.centre, Rc::as_ptr(&answer).addr());
    let reveal = (!matches!(around, Around::Row(_))).then_some(Reveal { row, company: row..row + 1, occasion });
    let selected = bench.selected();
    html! {
        <SideBySideView titles={["Before this pass", "After it"].map(AttrValue::from)} pairs={Rc::new(pairs.clone())} {reveal} {selected}
            on_select={store.map(move |id| bench.select(id))} on_need={store.map(|row| Action::Scroll(Around::Row(row)))} />
    }
}
