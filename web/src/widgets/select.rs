//! A drop-down list that always shows the value that it is given.

use web_sys::HtmlSelectElement;
use yew::prelude::*;

use crate::state::Same;

#[derive(PartialEq, Properties)]
pub struct SelectProps {
    pub value: AttrValue,
    pub on_choose: Callback<String>,
    /// Its options. None of them says `selected`, which a browser ignores once the user has chosen.
    pub children: Html,
    #[prop_or_default]
    pub id: Option<AttrValue>,
    /// For one that stands in no `<label>`.
    #[prop_or_default]
    pub label: Option<AttrValue>,
    #[prop_or_default]
    pub class: Classes,
}

#[function_component]
pub fn Select(SelectProps { value, on_choose, children, id, label, class }: &SelectProps) -> Html {
    let (node, redraw) = (use_node_ref(), use_force_update());
    use_effect({
        let (node, value) = (node.clone(), value.clone());
        move || {
            node.cast::<HtmlSelectElement>()
                .iter()
                .filter(|list| value != list.value())
                .for_each(|list| list.set_value(&value))
        }
    });
    // Each arrow key makes a choice, so whoever walks the list with them keeps the focus.
    let is_walking = use_mut_ref(|| false);
    let onkeydown = {
        let is_walking = is_walking.clone();
        move |event: KeyboardEvent| {
            _ = is_walking.replace(!matches!(&*event.key(), "Enter" | " " | "Tab") && !event.alt_key())
        }
    };
    let onkeyup = {
        let is_walking = is_walking.clone();
        move |_| _ = is_walking.replace(false)
    };
    let on_choose = on_choose.clone();
    let onchange = move |event: Event| {
        let list: HtmlSelectElement = event.target_unchecked_into();
        if !is_walking.replace(false) {
            _ = list.blur();
        }
        on_choose.emit(list.value());
        // The choice may leave the value as it was.
        redraw.force_update();
    };
    html! {
        <select ref={node} {id} class={class.clone()} aria-label={label} {onchange} {onkeydown} {onkeyup}>{ children.clone() }</select>
    }
}

pub fn choice(value: &str, label: &str) -> Html {
    html! { <option value={value.to_owned()}>{ label }</option> }
}

#[derive(PartialEq, Properties)]
pub struct NumberedProps {
    /// Each option's value is its index.
    pub labels: Same<Vec<String>>,
}

/// Options of which there may be thousands, and that are therefore drawn only when they change.
#[function_component]
pub fn Numbered(NumberedProps { labels }: &NumberedProps) -> Html {
    labels.iter().zip(0..).map(|(label, index): (_, u32)| choice(&index.to_string(), label)).collect()
}
