//! Scrolling a side pane.

/// Scrolls only as far as it must.
pub fn bring_into_view(item: &web_sys::Element) {
    let Ok(Some(pane)) = item.closest(".scrolls") else { return };
    let (inner, outer) = (item.get_bounding_client_rect(), pane.get_bounding_client_rect());
    let (above, below) = (inner.top() - outer.top(), inner.bottom() - outer.bottom());
    pane.scroll_by_with_x_and_y(0.0, below.max(0.0).min(above));
}
