//! Turns an immediate into its fields, and fields or text into the immediate.

use serde::{Deserialize, Serialize};
use wavelens::Error;
use wavelens::view::{BitField, Decoding, IMMEDIATES, Immediate};
use yew::prelude::*;

use crate::browser::value_of;
use crate::engine::{Desk, Question, use_answer};
use crate::state::{Action, Store, use_store};
use crate::widgets::{Select, bit_strip, choice, explained, sentence, words};

const OPCODE: &str = "decoder-opcode";
const GENERATION: &str = "decoder-generation";
/// Holds the text after an `=`, since an empty detail is no detail.
const TEXT: &str = "decoder-text";

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Decode {
    opcode: String,
    generation: String,
    text: String,
}

impl Question for Decode {
    type Answer = Decoding;

    fn answer(self, _: &mut Desk) -> Result<Self::Answer, Error> {
        Ok(wavelens::decode(&self.opcode, &self.generation, &self.text))
    }
}

#[function_component]
pub fn Decoder() -> Html {
    let store = use_store();
    let detail = |key| store.work.detail(key).unwrap_or_default();
    let (opcode, start) = IMMEDIATES.into_iter().find(|(opcode, _)| *opcode == detail(OPCODE)).unwrap_or(IMMEDIATES[0]);
    let text = detail(TEXT).strip_prefix('=').unwrap_or(start).to_owned();
    let question = Decode { opcode: opcode.into(), generation: detail(GENERATION).into(), text: text.clone() };
    let Some(decoding) = use_answer(Some(question)).value else { return Html::default() };
    let on_opcode =
        store.map(|opcode| Action::All(vec![Action::Detail(TEXT, String::new()), Action::Detail(OPCODE, opcode)]));
    html! {
        <div class="decoder">
            <h2>{ "Decoder" }</h2>
            <p class="muted">{ "Type a number, fields by name or a whole instruction. Or set the fields below, and read the number." }</p>
            <div class="actions">
                <label>
                    { "Instruction" }
                    <Select value={decoding.opcode.clone()} on_choose={on_opcode}>{ for IMMEDIATES.map(|(name, _)| choice(name, name)) }</Select>
                </label>
                <label>
                    { "Generation" }
                    <Select value={decoding.generation.clone()} on_choose={store.map(|name| Action::Detail(GENERATION, name))}>
                        { for decoding.generations.iter().map(|name| choice(name, name)) }
                    </Select>
                </label>
                <label class="spacer">
                    { "Number or text" }
                    <input type="text" spellcheck="false" value={text}
                        oninput={store.map(|event: InputEvent| Action::Detail(TEXT, format!("={}", value_of(&event))))} />
                </label>
            </div>
            <div class="decoded" role="status">
                { match &decoding.immediate {
                    Ok(Immediate { bits, assembly, notes, .. }) => html! {
                        <>
                            <p><b>{ format!("{bits:#06x}") }</b>{ format!(" = {bits} ") }<code>{ assembly }</code></p>
                            { for notes.iter().map(|note| html! { <p class="muted">{ words(note) }</p> }) }
                        </>
                    },
                    Err(problem) => html! { <p class="bad">{ words(&sentence(problem)) }</p> },
                } }
            </div>
            { decoding.immediate.as_ref().ok().map(|immediate| fields(immediate, &decoding.opcode, &store)) }
        </div>
    }
}

fn fields(immediate: &Immediate, opcode: &str, store: &Store) -> Html {
    // The number no longer says which instruction it is for.
    let opcode = Action::Detail(OPCODE, opcode.into());
    let on_choose = store.map(move |text| Action::All(vec![opcode.clone(), Action::Detail(TEXT, text)]));
    let row = |(index, (field, names)): (usize, &(BitField, Vec<String>))| {
        let text_with = |value| format!("={:#06x}", immediate.with(index, value));
        html! {
            if !names.is_empty() {
                <tr class={classes!(field.active.then_some("changed toned"))}>
                    <th scope="row"><code>{ &field.name }</code></th>
                    <td>
                        <Select class="small" label={field.name.clone()} value={text_with(field.value)} on_choose={on_choose.clone()}>
                            { for names.iter().zip(0..).map(|(name, value)| choice(&text_with(value), name)) }
                        </Select>
                    </td>
                    <td>{ explained(&field.meaning) }</td>
                </tr>
            }
        }
    };
    html! {
        <>
            { bit_strip(&mut immediate.fields.iter().map(|(field, _)| field)) }
            <table><tbody>{ for immediate.fields.iter().enumerate().map(row) }</tbody></table>
        </>
    }
}
