//! "Step by": the choice of how much one step covers.

use wavelens::view::Stride;
use yew::prelude::*;

use crate::state::{use_bench, use_store};

#[function_component]
pub fn StrideChoice() -> Html {
    let (store, bench) = (use_store(), use_bench());
    let chosen = bench.stride(&store);
    let button = |(stride, name): (Stride, &'static str)| {
        let title = match stride {
            Stride::Decision => "Stop at every decision (z)",
            Stride::Change => "Stop only where the code changes (z)",
            Stride::Scan => "Sum up all that is tried for one load, store or barrier (z)",
            Stride::Block => "Sum up all that the pass does in one block (z)",
        };
        let onclick = store.on(bench.decide(move |_, bench| Some(bench.step_by(stride))));
        html! { <button key={name} {title} aria-pressed={(stride == chosen).to_string()} {onclick}>{ name }</button> }
    };
    html! {
        <div class="strides" role="group" aria-label="Step by">
            <span aria-hidden="true">{ "Step by" }</span>
            { for bench.strides().map(button) }
        </div>
    }
}
