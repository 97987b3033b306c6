//! A modal dialog, open for as long as it is mounted.

use web_sys::HtmlDialogElement;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct DialogProps {
    pub title: AttrValue,
    pub on_close: Callback<()>,
    pub children: Html,
}

#[function_component]
pub fn Dialog(DialogProps { title, on_close, children }: &DialogProps) -> Html {
    let dialog = use_node_ref();
    use_effect_with(dialog.clone(), |dialog| _ = dialog.cast::<HtmlDialogElement>().map(|dialog| dialog.show_modal()));
    html! {
        <dialog ref={dialog} aria-label={title} closedby="any" onclose={on_close.reform(|_| ())}>
            <form method="dialog" class="dialog-head">
                <h2>{ title }</h2>
                <button class="small">{ "Close" }</button>
            </form>
            { children.clone() }
        </dialog>
    }
}
