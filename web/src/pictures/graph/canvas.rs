//! The SVG element and its camera. Panning and zooming change one transform, and render nothing again.

use std::rc::Rc;

use gloo::events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use wavelens::view::{Excerpt, Point};
use web_sys::Element;
use yew::prelude::*;

use super::camera::Camera;
use super::gestures::{key, place, wheel};
use super::resizing::Watch;

const ZOOM_STEP: f32 = 1.3;
/// A press that moves less than this many pixels is a click.
const DRAG_THRESHOLD: f32 = 4.0;

#[derive(Properties)]
pub struct CanvasProps {
    pub excerpt: Rc<Excerpt>,
    /// The nodes to keep in sight.
    pub focus: Vec<usize>,
    /// Another label is another subject, for which the camera starts afresh.
    pub label: AttrValue,
    /// Whether each new drawing is shown whole.
    pub fits: bool,
    /// How many folds of the drawing the user has opened.
    pub unfolded: usize,
    /// Goes before the zoom buttons.
    pub tools: Html,
    /// Goes below them.
    pub caption: Html,
    pub svg: NodeRef,
    pub children: Html,
}

/// It is rendered whenever its parent is: comparing the children would cost as much.
impl PartialEq for CanvasProps {
    fn eq(&self, _: &Self) -> bool {
        false
    }
}

pub enum Input {
    Press(PointerEvent),
    Move(PointerEvent),
    Release(PointerEvent),
    Wheel(WheelEvent),
    Pan(Point),
    Zoom(f32),
    Fit,
    Centre,
    Resized,
}

#[derive(Default)]
pub struct Canvas {
    frame: NodeRef,
    scene: NodeRef,
    camera: Option<Camera>,
    /// Once the user has set the scale, a new drawing keeps it.
    is_zoomed: bool,
    /// What the camera was last pointed at.
    followed: (Rc<Excerpt>, Vec<usize>, AttrValue),
    /// The frame's size. Asking for it at each step would have the page laid out once more.
    pane: Option<Point>,
    unfolded: usize,
    /// The fingers or the mouse, while down, with where each was last.
    pointers: Vec<(i32, Point)>,
    is_dragging: bool,
    listeners: Option<(EventListener, Watch)>,
}

impl Component for Canvas {
    type Message = Input;
    type Properties = CanvasProps;

    fn create(_: &Context<Self>) -> Self {
        Self::default()
    }

    fn update(&mut self, context: &Context<Self>, input: Input) -> bool {
        let (Some(mut camera), Some(frame)) = (self.camera, self.frame.cast::<Element>()) else { return false };
        let (scale, glides) = (camera.scale, matches!(input, Input::Pan(_) | Input::Zoom(_) | Input::Fit));
        match input {
            Input::Press(event) if event.button() == 0 => {
                self.pointers.retain(|_| !event.is_primary());
                self.pointers.push((event.pointer_id(), place(&frame, &event)));
                self.is_dragging = self.pointers.len() > 1;
                return false;
            }
            Input::Move(event) if event.buttons() != 0 => self.drag(&mut camera, &frame, &event),
            Input::Press(event) | Input::Move(event) | Input::Release(event) => {
                self.pointers.retain(|&(id, _)| id != event.pointer_id());
                return false;
            }
            Input::Wheel(event) => wheel(&mut camera, &frame, &event),
            Input::Pan(by) => camera.pan(by),
            Input::Zoom(factor) => camera.zoom(factor, Point { x: camera.pane.x / 2.0, y: camera.pane.y / 2.0 }),
            Input::Fit => camera.fit(),
            Input::Centre => {
                let CanvasProps { excerpt, focus, .. } = context.props();
                camera.follow(focus.iter().filter_map(|&node| excerpt.drawing.nodes.get(node)));
            }
            Input::Resized => {
                self.pane = None;
                self.aim(context.props());
                return false;
            }
        }
        self.is_zoomed |= camera.scale != scale;
        self.show(camera, glides);
        false
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (link, props) = (context.link(), context.props());
        let zoom = |id: &'static str, sign: &'static str, name: &'static str, factor: f32| {
            let onclick = link.callback(move |_| Input::Zoom(factor));
            html! { <button {id} class="small" aria-label={name} title={name} {onclick}>{ sign }</button> }
        };
        html! {
            <>
                <div class="graph-bar">
                    { props.tools.clone() }
                    { zoom("graph-zoom-out", "−", "Zoom out", 1.0 / ZOOM_STEP) }
                    { zoom("graph-zoom-in", "+", "Zoom in", ZOOM_STEP) }
                    <button id="graph-fit" class="small" onclick={link.callback(|_| Input::Fit)}>{ "Fit" }</button>
                    <button id="graph-centre" hidden=true onclick={link.callback(|_| Input::Centre)} />
                </div>
                { props.caption.clone() }
                <div id="graph-frame" class="graph-frame" ref={&self.frame} tabindex="0" role="group" aria-label={&props.label}
                    aria-description="Drag, scroll or hold Shift with the arrow keys to pan."
                    onpointerdown={link.callback(Input::Press)} onpointermove={link.callback(Input::Move)}
                    onpointerup={link.callback(Input::Release)} onpointercancel={link.callback(Input::Release)}
                    onkeydown={link.batch_callback(|event| key(&event).map(Input::Pan))}>
                    <div class="graph-scene" ref={&self.scene}><svg ref={&props.svg} role="none"><g>{ props.children.clone() }</g></svg></div>
                </div>
            </>
        }
    }

    fn rendered(&mut self, context: &Context<Self>, is_first: bool) {
        if let Some(frame) = self.frame.cast::<Element>().filter(|_| is_first) {
            let (wheel_link, resize_link) = (context.link().clone(), context.link().clone());
            let on_wheel = move |event: &Event| {
                event.prevent_default();
                wheel_link.send_message(Input::Wheel(event.clone().unchecked_into()));
            };
            self.listeners = Some((
                EventListener::new_with_options(
                    &frame,
                    "wheel",
                    EventListenerOptions::enable_prevent_default(),
                    on_wheel,
                ),
                Watch::new(&frame, move || resize_link.send_message(Input::Resized)),
            ));
        }
        let CanvasProps { excerpt, focus, .. } = context.props();
        if is_first || !Rc::ptr_eq(excerpt, &self.followed.0) || *focus != self.followed.1 {
            self.aim(context.props());
        }
    }
}

impl Canvas {
    /// Starts afresh if the pane or the drawing has another size, and then follows the focus.
    fn aim(&mut self, CanvasProps { excerpt, focus, label, fits, unfolded, .. }: &CanvasProps) {
        let Some(frame) = self.frame.cast::<Element>() else { return };
        let pane =
            *self.pane.get_or_insert_with(|| Point { x: frame.client_width() as f32, y: frame.client_height() as f32 });
        let drawing = Point { x: excerpt.drawing.width.max(1.0), y: excerpt.drawing.height.max(1.0) };
        let is_same = Rc::ptr_eq(excerpt, &self.followed.0);
        if *label != self.followed.2 || (*fits && !is_same) {
            (self.camera, self.is_zoomed) = (None, false);
        }
        // What the user has just unfolded stays where it was, wherever the focus is.
        let is_unfolded = !is_same && *unfolded > self.unfolded;
        self.unfolded = *unfolded;
        let mut camera = match self.camera {
            Some(camera) if is_unfolded && self.is_zoomed => Camera { drawing, ..camera },
            Some(camera) if is_unfolded => camera.grown_to(drawing),
            _ if *fits && !self.is_zoomed => Camera::fitted(pane, drawing),
            Some(camera) if camera.drawing == drawing && (camera.pane == pane || self.is_zoomed) => {
                Camera { pane, ..camera }
            }
            Some(camera) if self.is_zoomed => Camera::new(pane, drawing).scaled_like(camera),
            _ => Camera::new(pane, drawing),
        };
        if !is_unfolded || self.camera.is_none() {
            camera.follow(focus.iter().filter_map(|&node| excerpt.drawing.nodes.get(node)));
        }
        self.show(camera, is_same);
        self.followed = (Rc::clone(excerpt), focus.clone(), label.clone());
    }

    fn show(&mut self, camera: Camera, glides: bool) {
        self.camera = Some(camera);
        let Camera { offset: Point { x, y }, scale, .. } = camera;
        let transition = if glides { "" } else { "; transition: none" };
        if let Some(scene) = self.scene.cast::<Element>() {
            _ = scene.set_attribute("style", &format!("transform: translate({x}px, {y}px) scale({scale}){transition}"));
        }
    }

    /// One pointer pans. With two, the drawing stays under both.
    fn drag(&mut self, camera: &mut Camera, frame: &Element, event: &PointerEvent) {
        let Some(moved) = self.pointers.iter().position(|&(id, _)| id == event.pointer_id()) else { return };
        let (from, to) = (self.pointers[moved].1, place(frame, event));
        let distance = |a: Point, b: Point| (a.x - b.x).hypot(a.y - b.y).max(1.0);
        self.is_dragging |= distance(from, to) > DRAG_THRESHOLD;
        if !self.is_dragging {
            return;
        }
        // From here on, the release is no click on a node.
        _ = frame.set_pointer_capture(event.pointer_id());
        self.pointers[moved].1 = to;
        match self.pointers[..] {
            [(_, first), (_, second)] => {
                let still = if moved == 0 { second } else { first };
                camera.zoom(distance(to, still) / distance(from, still), still);
            }
            _ => camera.pan(Point { x: to.x - from.x, y: to.y - from.y }),
        }
    }
}
