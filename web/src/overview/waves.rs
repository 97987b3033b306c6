//! Why a SIMD holds this many waves.

use wavelens::count;
use wavelens::view::{LiveValue, Residence};
use yew::prelude::*;

use super::places::{self, link};
use crate::state::use_store;
use crate::widgets::glossed;

#[derive(PartialEq, Properties)]
pub struct WavesProps {
    pub residence: Residence,
}

#[function_component]
pub fn Waves(WavesProps { residence }: &WavesProps) -> Html {
    let store = use_store();
    let step = |&(waves, most): &(u32, u32)| {
        html! {
            <li aria-current={(waves == residence.by_registers).then_some("true")} title={format!("Up to {most} VGPRs leave room for {}", count(waves, "wave"))}>
                <b>{ waves }</b><small>{ format!("≤ {most}") }</small>
            </li>
        }
    };
    let value = |LiveValue { name, registers, maker, place }: &LiveValue| {
        let made =
            maker.as_ref().map(|(opcode, line)| line.map_or(opcode.clone(), |line| format!("{opcode}, line {line}")));
        html! {
            <tr>
                <td><code>{ name }</code></td>
                <td>{ registers }</td>
                <td>{ match (made, place) {
                    (Some(made), Some(spot)) => link(&made, places::instruction(*spot, "pressure"), &store),
                    (made, _) => made.unwrap_or("an earlier block".into()).into(),
                } }</td>
            </tr>
        }
    };
    html! {
        <section class="residence" aria-label="Why this many waves">
            <h3>{ format!("Why {}", count(residence.waves, "wave")) }<small>{ " · waves per SIMD, by the VGPRs that each takes" }</small></h3>
            <ol>{ for residence.steps.iter().map(step) }</ol>
            <p>{ glossed(&residence.text) }</p>
            if let Some(peak) = &residence.peak {
                <p>{ glossed(&peak.text) }{ " " }{ peak.place.map(|spot| link("See the peak", places::instruction(spot, "pressure"), &store)) }</p>
                <details>
                    <summary>{ "What is live there" }</summary>
                    <table>
                        <tr><th>{ "Value" }</th><th>{ "Registers" }</th><th>{ "From" }</th></tr>
                        { for peak.values.iter().map(value) }
                    </table>
                </details>
            }
        </section>
    }
}
