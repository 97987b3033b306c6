//! Where the user is: the text, the shader and the block.

use wavelens::view::{Around, Selection, ShaderSummary};
use yew::prelude::*;

use crate::engine::questions::{BlockOf, BlockShares, Blocks};
use crate::engine::use_answer;
use crate::examples;
use crate::state::{Action, Same, Tab, use_bench, use_store};
use crate::widgets::{Numbered, Select};

#[function_component]
pub fn Breadcrumb() -> Html {
    let (store, bench) = (use_store(), use_bench());
    let labels = use_memo(bench.shaders.clone().map(Same), |shaders| {
        let shaders = shaders.as_ref().map_or(&[][..], |shaders| shaders.as_slice());
        let label = |(shader, number): (&ShaderSummary, u32)| {
            let stage = shader.stage.iter().filter(|_| shader.title != shader.name).map(|stage| format!(" ({stage})"));
            format!("{number} of {}: {}{}", shaders.len(), shader.title, stage.collect::<String>())
        };
        shaders.iter().zip(1..).map(label).collect::<Vec<_>>()
    });
    let named = bench.shaders.as_ref().and_then(|shaders| shaders.first()?.own_name.clone());
    html! {
        <nav class="breadcrumb" aria-label="Breadcrumb">
            if store.is_open {
                <button class="link clipped" title="Show its overview" onclick={store.on(Action::ShowTab(Tab::Overview))}>{ &store.work.name }</button>
            }
            if labels.len() > 1 {
                <span class="crumb">
                    <Select id="shader-picker" class="small" label="Shader" value={(store.work.shader as usize).min(labels.len() - 1).to_string()}
                        on_choose={store.map(|index: String| Action::ChooseShader(index.parse().unwrap_or(0)))}>
                        <Numbered labels={Same(labels)} />
                    </Select>
                </span>
            } else if let Some(name) = named {
                <span class="crumb clipped">{ name }</span>
            }
            if store.work.tab == Tab::Steps { <BlockCrumb /> }
            // Always there: Yew misplaces what is added before an empty component if what follows that is added too.
            <span class="gist muted">{ examples::of(&store.work).map(|example| &example.about) }</span>
        </nav>
    }
}

#[function_component]
fn BlockCrumb() -> Html {
    let bench = use_bench();
    let frame = bench.frame.as_ref();
    let blocks = use_answer(frame.map(|frame| Blocks(frame.position.pass)));
    let shares = use_answer(frame.map(|_| BlockShares));
    // The listing shows whichever of the two the user went to last.
    let shown = frame.filter(|frame| frame.around == Around::Selection);
    let selected = shown.and_then(|frame| Some(Selection { pass: frame.position.pass, instr: frame.selected? }));
    let of_selection = use_answer(selected.map(BlockOf)).value.and_then(|block| *block);
    let block =
        of_selection.or(bench.step().map(|step| step.block)).zip(blocks.fresh().filter(|blocks| blocks.len() > 1));
    let Some(name) = block.and_then(|(block, all)| Some(&all.get(block.index())?.name)) else { return Html::default() };
    let share = shares.fresh().and_then(|shares| shares.iter().find(|(block, _)| block == name));
    html! { <span class="crumb clipped"><b>{ name }</b>{ " " }<span class="muted">{ share.map(|(_, words)| words) }</span></span> }
}
