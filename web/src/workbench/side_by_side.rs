//! Two programs in aligned columns, with a curve for each instruction that moved.

use std::ops::Range;
use std::rc::Rc;

use wavelens::view::{Difference, InstrId, Mark, PairedRow, Role, Row, SideBySide};
use yew::prelude::*;

use super::row::{RowView, gutter_for};
use crate::widgets::{ROW_HEIGHT, Reveal, Rows};

/// The width between the columns. The style sheet's `--gap` agrees.
const GAP: u32 = 56;

#[derive(PartialEq, Properties)]
pub struct SideBySideProps {
    pub titles: [AttrValue; 2],
    pub pairs: Rc<SideBySide>,
    pub reveal: Option<Reveal>,
    /// The label of a row that only the left side has.
    #[prop_or("only here")]
    pub gone: &'static str,
    #[prop_or_default]
    pub selected: Option<InstrId>,
    #[prop_or_default]
    pub on_select: Callback<InstrId>,
    pub on_need: Callback<u32>,
    #[prop_or_default]
    pub on_view: Callback<Range<u32>>,
}

#[function_component]
pub fn SideBySideView(props: &SideBySideProps) -> Html {
    let (pairs, selected, on_select) = (props.pairs.clone(), props.selected, props.on_select.clone());
    let gone = props.gone;
    let draw = move |range: Range<u32>| {
        let column = |side: fn(&PairedRow) -> &Option<Row>, alone: (Role, &str)| -> Html {
            let cell = |index: u32| {
                let pair = &pairs.rows[(index - pairs.first) as usize];
                let row = side(pair).clone()?;
                let role = match pair.difference {
                    Difference::Same => None,
                    Difference::Moved => Some((Role::Current, "moved")),
                    Difference::Alone => Some(alone),
                    Difference::Rewritten => Some((Role::Culprit, "changed")),
                };
                let mark = row.instr.zip(role).map(|(instr, (role, label))| Mark { instr, role, label: label.into() });
                let is_selected = selected.is_some() && row.instr == selected;
                Some(html! { <RowView key={index} {row} {index} {mark} {is_selected} on_select={on_select.clone()} /> })
            };
            range.clone().filter_map(cell).collect()
        };
        let curve = |&(from, to): &(u32, u32)| {
            let ([from, to], half) = ([from, to].map(|row| row * ROW_HEIGHT + ROW_HEIGHT / 2), GAP / 2);
            html! { <path d={format!("M0 {from}C{half} {from} {half} {to} {GAP} {to}")} /> }
        };
        let gutter = gutter_for(pairs.rows.iter().flat_map(|pair| [&pair.left, &pair.right]).flatten());
        let in_view = pairs.moves.iter().filter(|(from, to)| range.contains(from) || range.contains(to));
        html! {
            <>
                <div class="column" style={gutter.clone()}>{ column(|pair| &pair.left, (Role::Refused, gone)) }</div>
                <svg class="moves" aria-hidden="true">{ for in_view.map(curve) }</svg>
                <div class="column" style={gutter.clone()}>{ column(|pair| &pair.right, (Role::Changed, "added")) }</div>
            </>
        }
    };
    let SideBySide { total, first, rows, .. } = &*props.pairs;
    html! {
        <>
            <div class="column-titles"><span>{ &props.titles[0] }</span><span>{ &props.titles[1] }</span></div>
            <Rows label={props.titles.join(" and ")} class="side-by-side" total={*total} loaded={*first..first + rows.len() as u32}
                {draw} reveal={props.reveal.clone()} on_need={props.on_need.clone()} on_view={props.on_view.clone()} />
        </>
    }
}
