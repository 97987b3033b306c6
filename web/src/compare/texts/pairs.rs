//! The totals over two texts, their affected pairs, and the shaders that only one of them has.

use wavelens::view::{ShaderPair, Totals};
use yew::prelude::*;

use super::questions::Progress;
use super::second::PARTNER;
use crate::compare::figures::{impact, totals};
use crate::state::{Action, Same, use_store};

/// A list starts with this many entries, and grows fourfold at a time.
const ENTRIES: usize = 30;

/// Shows a shader of the open text beside the partner that was found for it.
pub fn show(shader: u32) -> Action {
    Action::All(vec![Action::ChooseShader(shader), Action::Detail(PARTNER, String::new())])
}

#[derive(PartialEq, Properties)]
pub struct AllPairsProps {
    pub progress: Same<Progress>,
    /// The side that the open text is on, and its chosen shader.
    pub open: usize,
    pub shader: u32,
}

#[function_component]
pub fn AllPairs(&AllPairsProps { ref progress, open, shader }: &AllPairsProps) -> Html {
    let (store, lengths) = (use_store(), use_state(|| [ENTRIES; 3]));
    let Progress::Done(diff) = &**progress else { return Html::default() };
    let name = |side: usize, shader: u32| format!("{}: {}", shader + 1, diff.titles[side][shader as usize]);
    let list = |which: usize, title: &str, count: usize, entry: &dyn Fn(usize) -> Html| {
        let (mut longer, lengths) = (*lengths, lengths.clone());
        let listed = count.min(longer[which]);
        longer[which] *= 4;
        html! {
            if count > 0 {
                <section aria-label={title.to_owned()}>
                    <h3>{ format!("{title} ({count})") }</h3>
                    { for (0..listed).map(entry) }
                    if listed < count {
                        <p class="caption"><button class="link" onclick={move |_| lengths.set(longer)}>{ format!("Show more of the other {}", count - listed) }</button></p>
                    }
                </section>
            }
        }
    };
    let affected: Vec<&ShaderPair> = diff.pairs.iter().filter(|pair| pair.change.is_affected()).collect();
    let paired = |index: usize| {
        let pair = affected[index];
        html! {
            <button class="entry context" aria-current={(pair.shaders[open] == shader).then_some("true")} onclick={store.on(show(pair.shaders[open]))}>
                <small class="clipped">{ format!("{} → {} · {}", name(0, pair.shaders[0]), name(1, pair.shaders[1]), pair.how_paired()) }</small>
                { impact(&pair.change) }
            </button>
        }
    };
    // One of the second text can only be shown beside a shader of the open text.
    let alone = |side: usize| {
        let entry = |index: usize| {
            let lonely = diff.unpaired[side][index];
            let action =
                if side == open { show(lonely) } else { Action::Detail(PARTNER, format!("{shader} {lonely}")) };
            let is_current = side == open && lonely == shader;
            html! { <button class="entry context" aria-current={is_current.then_some("true")} onclick={store.on(action)}>{ name(side, lonely) }</button> }
        };
        list(side + 1, ["Only in A", "Only in B"][side], diff.unpaired[side].len(), &entry)
    };
    let [gone, added] = diff.unpaired.each_ref().map(Vec::len);
    let unpaired = if gone + added > 0 { format!(". Unpaired: {gone} in A, {added} in B.") } else { String::new() };
    html! {
        <div class="totals">
            { totals(&Totals::of(diff.pairs.iter().map(|pair| &pair.change)), &unpaired) }
            { list(0, "Most affected first", affected.len(), &paired) }
            { alone(0) }{ alone(1) }
        </div>
    }
}
