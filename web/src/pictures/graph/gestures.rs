//! What the pointer, the wheel and the keys mean to the camera.

use wavelens::view::Point;
use web_sys::Element;
use yew::prelude::*;

use super::camera::Camera;

const KEY_PAN: f32 = 90.0;
const WHEEL_LINE: f32 = 20.0;
/// The turn of the wheel, in pixels, that doubles the scale.
const WHEEL_PER_DOUBLING: f32 = 240.0;

pub fn place(frame: &Element, event: &MouseEvent) -> Point {
    let bounds = frame.get_bounding_client_rect();
    Point { x: event.client_x() as f32 - bounds.left() as f32, y: event.client_y() as f32 - bounds.top() as f32 }
}

/// The wheel scrolls, as the picture is tall. With Ctrl, which is also how a touchpad reports a pinch, it zooms.
pub fn wheel(camera: &mut Camera, frame: &Element, event: &WheelEvent) {
    let unit = if event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL { -1.0 } else { -WHEEL_LINE };
    let by = Point { x: event.delta_x() as f32 * unit, y: event.delta_y() as f32 * unit };
    if event.ctrl_key() || event.meta_key() {
        camera.zoom((by.y / WHEEL_PER_DOUBLING).exp2(), place(frame, event));
    } else {
        camera.pan(by);
    }
}

/// How far a key pans. The bare arrow keys go on stepping and selecting.
pub fn key(event: &KeyboardEvent) -> Option<Point> {
    let (x, y) = match event.shift_key().then(|| event.key())?.as_str() {
        "ArrowLeft" => (KEY_PAN, 0.0),
        "ArrowRight" => (-KEY_PAN, 0.0),
        "ArrowUp" => (0.0, KEY_PAN),
        "ArrowDown" => (0.0, -KEY_PAN),
        _ => return None,
    };
    event.prevent_default();
    Some(Point { x, y })
}
