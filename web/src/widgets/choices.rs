//! The options of a `<select>` that may have thousands.

use yew::prelude::*;

use crate::state::Same;

#[derive(PartialEq, Properties)]
pub struct ChoicesProps {
    /// Each option's value is its index.
    pub labels: Same<Vec<String>>,
    pub chosen: u32,
}

#[function_component]
pub fn Choices(ChoicesProps { labels, chosen }: &ChoicesProps) -> Html {
    let option = |(label, index): (&String, u32)| {
        html! { <option value={index.to_string()} selected={*chosen == index}>{ label }</option> }
    };
    labels.iter().zip(0..).map(option).collect()
}
