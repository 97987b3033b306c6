//! Names the block on screen, and goes to another.

use std::ops::Range;

use wavelens::view::{Around, BlockId, BlockSummary, Position};
use wavelens::{count, thousands};
use yew::prelude::*;

use crate::engine::questions::Blocks;
use crate::engine::use_answer;
use crate::state::{Action, Same, use_bench, use_store};
use crate::widgets::{Numbered, Select};

/// The row whose block counts as on screen: the one that was asked for while it is in view, or else the top one.
pub(super) fn leading_row(around: Around, centre: u32, in_view: &Range<u32>) -> u32 {
    if in_view.contains(&centre) && !matches!(around, Around::Row(_)) { centre } else { in_view.start }
}

#[derive(PartialEq, Properties)]
pub(super) struct BlockPickerProps {
    pub on_screen: BlockId,
}

/// A choice goes to the block's first decision or, if it has none, only scrolls to it.
#[function_component]
pub(super) fn BlockPicker(BlockPickerProps { on_screen }: &BlockPickerProps) -> Html {
    let (store, bench) = (use_store(), use_bench());
    let blocks = use_answer(bench.position.map(|position| Blocks(position.pass))).value;
    let labels = use_memo(blocks.clone().map(Same), |blocks| {
        let label = |block: &BlockSummary| format!("{} · {}", block.name, count(thousands(block.steps.into()), "step"));
        blocks.iter().flat_map(|blocks| blocks.iter()).map(label).collect()
    });
    let stride = bench.stride(&store);
    let on_choose = store.map(move |index: String| {
        let block = BlockId(index.parse().unwrap_or(0));
        let first_step = blocks.as_ref().and_then(|blocks| blocks.get(block.index())?.first_step);
        match bench.position.zip(first_step) {
            Some((position, step)) => Action::GoTo(bench.rounded(Position { step, ..position }, stride)),
            None => Action::Scroll(Around::Block(block)),
        }
    });
    html! {
        <Select id="block-picker" class="small" label="Block" value={on_screen.0.to_string()} {on_choose}>
            <Numbered labels={Same(labels)} />
        </Select>
    }
}
