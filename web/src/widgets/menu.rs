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
    pub children: Html,
}

#[function_component]
pub fn Menu(MenuProps { id, label, class, children }: &MenuProps) -> Html {
    let (button, panel) = (use_node_ref(), use_node_ref());
    let place = {
        let (button, panel) = (button.clone(), panel.clone());
        move |_| {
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
            <div ref={panel} {id} class="menu" popover="auto">{ children.clone() }</div>
        </>
    }
}
