//! The options of a `<select>` that may have thousands.

use std::rc::Rc;

use yew::prelude::*;

#[derive(Properties)]
pub struct ChoicesProps {
    /// Each option's value is its index.
    pub labels: Rc<Vec<String>>,
    pub chosen: u32,
}

/// By address, so that a step does not go through them all.
impl PartialEq for ChoicesProps {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.labels, &other.labels) && self.chosen == other.chosen
    }
}

#[function_component]
pub fn Choices(ChoicesProps { labels, chosen }: &ChoicesProps) -> Html {
    let option = |(label, index): (&String, u32)| {
        html! { <option value={index.to_string()} selected={*chosen == index}>{ label }</option> }
    };
    labels.iter().zip(0..).map(option).collect()
}
