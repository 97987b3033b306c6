//! Shows the whole of a row's code while the pointer is on a row that cuts it off.

use gloo::utils::{body, document};
use web_sys::{Element, MouseEvent};

use crate::browser::target_within;

const ID: &str = "peek";

/// The copy lies over the row and runs on across the next pane. It lets the pointer through.
pub fn show(event: &MouseEvent) -> Option<()> {
    hide();
    let code = target_within(event, ".row code")?;
    [".row code", ".halves > span"].into_iter().filter_map(|part| target_within(event, part)).find(is_cut_off)?;
    let (place, peek) = (code.get_bounding_client_rect(), document().create_element("div").ok()?);
    let top = code.parent_element()?.get_bounding_client_rect().top();
    peek.set_id(ID);
    peek.set_attribute("aria-hidden", "true").ok()?;
    peek.set_attribute("style", &format!("left: {}px; top: {}px", place.left() as i32, top as i32)).ok()?;
    peek.append_child(&code.clone_node_with_deep(true).ok()?).ok()?;
    body().append_child(&peek).ok().map(drop)
}

fn is_cut_off(part: &Element) -> bool {
    part.scroll_width() > part.client_width()
}

pub fn hide() {
    document().get_element_by_id(ID).into_iter().for_each(|peek| peek.remove());
}
