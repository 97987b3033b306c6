//! A button that opens a panel below it. The browser closes it on Escape or a click elsewhere.

use web_sys::{Element, HtmlElement};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct MenuProps {
    /// The panel's id. The button's is this and `-button`.
    pub id: AttrValue,
    pub label: Html,
    #[prop_or_default]
    pub class: Classes,
    /// Rendered only while the panel is open.
    pub children: Html,
}

#[function_component]
pub fn Menu(MenuProps { id, label, class, children }: &MenuProps) -> Html {
    let (button, panel) = (use_node_ref(), use_node_ref());
    let is_open = use_state_eq(|| false);
    let ontoggle = {
        let is_open = is_open.setter();
        move |event: Event| is_open.set(event.target_unchecked_into::<Element>().matches(":popover-open") == Ok(true))
    };
    let place = {
        let (button, panel, is_open) = (button.clone(), panel.clone(), is_open.setter());
        move |_| {
            // The toggle event comes only once the panel is on screen.
            is_open.set(true);
            let (Some(button), Some(panel)) = (button.cast::<Element>(), panel.cast::<HtmlElement>()) else { return };
            let edge = button.get_bounding_client_rect();
            _ = panel.set_attribute("style", &format!("--x: {}px; --y: {}px", edge.left(), edge.bottom()));
        }
    };
    html! {
        <>
            <button ref={button} id={format!("{id}-button")} class={classes!("opens", class.clone())} popovertarget={id} onclick={place}>
                { label.clone() }
            </button>
            <div ref={panel} {id} class="menu" popover="auto" {ontoggle}>if *is_open { { children.clone() } }</div>
        </>
    }
}
