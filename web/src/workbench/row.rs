//! One row of a listing.

use std::borrow::Cow;

use wavelens::count;
use wavelens::view::{Fold, InstrId, Mark, Role, Row};
use yew::prelude::*;

use crate::widgets::{Register, group_class, highlighted, role_class, row_position};

/// More would push the opcode out of sight.
const MOST_RESULTS: usize = 4;

#[derive(PartialEq, Properties)]
pub struct RowProps {
    pub row: Row,
    pub index: u32,
    pub is_selected: bool,
    pub on_select: Callback<InstrId>,
    #[prop_or_default]
    pub mark: Option<Mark>,
    /// Its group's number, and whether that is a strong one.
    #[prop_or_default]
    pub group: Option<(u32, bool)>,
    /// The VGPRs that fill a pressure bar. With 0 there is none.
    #[prop_or_default]
    pub pressure_scale: u32,
    #[prop_or_default]
    pub lit: Option<Register>,
    #[prop_or_default]
    pub is_draggable: bool,
    #[prop_or_default]
    pub shows_source: bool,
}

#[function_component]
pub fn RowView(props: &RowProps) -> Html {
    let RowProps { row, index, mark, .. } = props;
    let style = row_position(*index);
    let Some(id) = row.instr else {
        return html! { <div class="row block-row" {style}>{ &row.text }</div> };
    };
    let tone = mark.as_ref().map(|mark| classes!("toned", role_class(mark.role)));
    let bar = |(vgprs, sgprs): (u32, u32)| {
        let width = format!("width: {}%", (vgprs * 100 / props.pressure_scale.max(1)).min(100));
        html! {
            <span class="pressure" title={format!("{} and {} are needed here", count(vgprs, "VGPR"), count(sgprs, "SGPR"))}>
                <span style={width} /><small>{ vgprs }</small>
            </span>
        }
    };
    let origin = row.source.as_ref().map(|source| format!("\nFrom {source}")).unwrap_or_default();
    let spelt = |text| highlighted(&abridged(text), props.lit.as_ref());
    // Where the pane is narrow, the halves of a pair stand one above the other.
    let code = match row.text.find(":: ").map(|at| row.text.split_at(at)) {
        Some((first, second)) => {
            html! { <span class="halves"><span>{ spelt(first) }</span><span>{ spelt(second) }</span></span> }
        }
        None => spelt(&row.text),
    };
    html! {
        <div class={classes!("row", tone, props.is_selected.then_some("selected"))} {style}
            draggable={props.is_draggable.to_string()} data-row={index.to_string()}
            aria-current={props.is_selected.then_some("true")} onclick={props.on_select.reform(move |_| id)}>
            <span class="line">{ row.line.map_or("+".into(), |line| line.to_string()) }</span>
            { row.pressure.filter(|_| props.pressure_scale > 0).map(bar) }
            if let Some((number, strong)) = props.group {
                <span class={classes!("group", group_class(number), strong.then_some("strong"))} title={format!("Group {number}")}>
                    { number }
                </span>
            }
            <code title={format!("{}\n{}{origin}", row.text, row.about)}>{ code }</code>
            if let Some((file, line)) = row.source.as_ref().filter(|_| props.shows_source).and_then(|source| source.rsplit_once(':')) {
                <small class="source file">{ file }</small><small class="source">{ ":" }{ line }</small>
            }
            if let Some((label, origin)) = &row.inferred {
                <small class="inferred" title={origin.clone()}>{ label }</small>
            }
            if let Some(mark) = mark.as_ref().filter(|mark| !mark.label.is_empty()) {
                <span class="pill">{ &mark.label }</span>
            }
        </div>
    }
}

pub fn fold_view(key: String, row: &Row, fold: &Fold, index: u32, onclick: Callback<MouseEvent>) -> Html {
    let tone = fold.marks.first().filter(|_| fold.is_uniform).map(|&(role, _)| classes!("toned", role_class(role)));
    let pill =
        |(role, label): &(Role, String)| html! { <span class={classes!("pill", role_class(*role))}>{ label }</span> };
    html! {
        <button {key} class={classes!("row", "fold-row", tone)} style={row_position(index)}
            data-row={index.to_string()} aria-expanded="false" title={format!("{}\n{}", row.text, row.about)} {onclick}>
            <span class="line"><svg viewBox="0 0 16 16" aria-hidden="true"><path d="M5 3v10l7-5z" /></svg></span>
            <span class="holds clipped">{ &row.text }</span>
            { for fold.marks.iter().map(pill) }
        </button>
    }
}

/// A style that tells the style sheet how long the longest line number is.
pub fn gutter_for<'a>(rows: impl Iterator<Item = &'a Row>) -> String {
    format!("--digits: {};", rows.filter_map(|row| row.line).max().unwrap_or(0).to_string().len())
}

/// With only the first and the last of many results. The row's tooltip has them all.
fn abridged(text: &str) -> Cow<'_, str> {
    let Some((results, rest)) = text.split_once(" = ") else { return text.into() };
    match results.split(", ").collect::<Vec<_>>()[..] {
        ref all @ [first, .., last] if all.len() > MOST_RESULTS => format!("{first}, …, {last} = {rest}").into(),
        _ => text.into(),
    }
}
