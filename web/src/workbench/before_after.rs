//! A pass's input beside its output.

use std::rc::Rc;

use wavelens::Pass;
use wavelens::view::Around;
use yew::prelude::*;

use super::block_picker::leading_row;
use super::listing::ListingProps;
use super::side_by_side::SideBySideView;
use crate::engine::questions::{BeforeAndAfter, FrameAt};
use crate::engine::use_answer;
use crate::state::{Action, use_bench, use_store};
use crate::widgets::Reveal;

#[function_component]
pub fn BeforeAfter(ListingProps { on_block }: &ListingProps) -> Html {
    let (store, bench) = (use_store(), use_bench());
    let wanted =
        bench.position.map(|position| FrameAt { position, around: store.around, selection: store.work.selection });
    let Some(answer) = use_answer(wanted.map(BeforeAndAfter)).value else { return Html::default() };
    let (around, pairs) = &*answer;
    let (row, occasion) = (pairs.centre, Rc::as_ptr(&answer).addr() + store.reveals);
    let reveal = (!matches!(around, Around::Row(_))).then_some(Reveal { row, company: row..row + 1, occasion });
    let selected = bench.selected();
    let gone =
        if bench.position.is_some_and(|position| position.pass == Pass::Vopd) { "joins a pair" } else { "only here" };
    let on_view = {
        let (answer, on_block) = (answer.clone(), on_block.clone());
        move |in_view| {
            let (around, pairs) = &*answer;
            let at = leading_row(*around, pairs.centre, &in_view).checked_sub(pairs.first);
            let row = at
                .and_then(|at| pairs.rows.get(at as usize))
                .and_then(|pair| pair.left.as_ref().or(pair.right.as_ref()));
            row.into_iter().for_each(|row| on_block.emit(row.block));
        }
    };
    html! {
        <SideBySideView titles={["Before this pass", "After it"].map(AttrValue::from)} pairs={Rc::new(pairs.clone())} {reveal} {selected} {on_view} {gone}
            on_select={store.map(move |id| bench.select(id))} on_need={store.map(|row| Action::Scroll(Around::Row(row)))} />
    }
}
