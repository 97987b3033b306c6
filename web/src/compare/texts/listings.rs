//! A pair's aligned listings, with the place where they part and a way from one difference to the next.

use std::rc::Rc;

use wavelens::view::{Parting, Quoted};
use yew::prelude::*;

use super::questions::PairShown;
use crate::compare::figures::FOLLOWING_ROWS;
use crate::state::Same;
use crate::widgets::Reveal;
use crate::workbench::SideBySideView;

#[derive(PartialEq, Properties)]
pub struct ListingsProps {
    pub shown: Same<Option<PairShown>>,
    pub titles: [String; 2],
    pub on_need: Callback<u32>,
}

#[function_component]
pub fn Listings(ListingsProps { shown, titles, on_need }: &ListingsProps) -> Html {
    // The row that the user last asked for, and how often one has been asked for.
    let sought = use_state(|| (None, 0));
    let Some(PairShown { pair, rows, differences }) = &**shown else { return Html::default() };
    let row = sought.0.or(pair.parting.as_ref().map(|parting| parting.row)).unwrap_or(0);
    let seek = |row: Option<u32>| {
        let sought = sought.clone();
        move |_: MouseEvent| row.into_iter().for_each(|row| sought.set((Some(row), sought.1 + 1)))
    };
    let number = differences.partition_point(|&start| start <= row);
    let step = |label: &'static str, sign: &str, to: Option<usize>| {
        let to = to.and_then(|to| differences.get(to)).copied();
        html! { <button class="small" aria-label={label} title={label} aria-disabled={to.is_none().to_string()} onclick={seek(to)}>{ sign }</button> }
    };
    let quote = |letter: &str, quoted: &Option<Quoted>| {
        let line = quoted.as_ref().and_then(|quoted| quoted.line).map(|line| format!(", line {line}"));
        html! {
            <span class="clipped">
                <small>{ letter }{ line }{ " " }</small>
                { quoted.as_ref().map_or("nothing".into(), |quoted| html! { <code>{ &quoted.text }</code> }) }
            </span>
        }
    };
    let company = row.saturating_sub(2)..(row + FOLLOWING_ROWS).min(rows.total);
    html! {
        <>
            <div class="parting" role="group" aria-label="Where they part">
                if let Some(Parting { kind, row, sides }) = &pair.parting {
                    <div class="controls">
                        <button class="link" onclick={seek(Some(*row))}>{ kind.to_string() }</button>
                        <span class="spacer" />
                        <span class="muted">{ format!("Difference {number} of {}", differences.len()) }</span>
                        { step("Previous difference", "↑", number.checked_sub(2)) }
                        { step("Next difference", "↓", Some(number)) }
                    </div>
                    { quote("A", &sides[0]) }{ quote("B", &sides[1]) }
                } else {
                    <p>{ "Both have the same code." }</p>
                }
            </div>
            <SideBySideView titles={titles.clone().map(AttrValue::from)} pairs={Rc::new(rows.clone())}
                reveal={Reveal { row, company, occasion: sought.1 }} {on_need} />
        </>
    }
}
