//! Makes a file of the picture on screen. The browser serialises it, so all text is escaped.

use gloo::utils::{document, window};
use wasm_bindgen::prelude::*;
use wavelens::view::Drawing;
use web_sys::Element;

const NAMESPACE: &str = "http://www.w3.org/2000/svg";
const LEGEND_HEIGHT: f32 = 28.0;
const LEGEND_GAP: f32 = 12.0;

const STROKE: [&str; 5] = ["fill", "stroke", "stroke-width", "stroke-dasharray", "stroke-linecap"];
const TEXT: [&str; 8] =
    ["fill", "stroke", "stroke-width", "paint-order", "font-family", "font-size", "text-anchor", "dominant-baseline"];

#[wasm_bindgen]
extern "C" {
    type XMLSerializer;
    #[wasm_bindgen(constructor)]
    fn new() -> XMLSerializer;
    #[wasm_bindgen(method, js_name = serializeToString)]
    fn serialize(this: &XMLSerializer, root: &Element) -> String;
}

/// The whole drawing, whatever the camera shows, with the keys in `legend` below it. It needs no style sheet.
pub fn standalone(svg: &Element, legend: &Element, drawing: &Drawing) -> Option<String> {
    let create = |name| document().create_element_ns(Some(NAMESPACE), name).ok();
    let set = |element: &Element, attributes: &[(&str, String)]| {
        attributes.iter().try_for_each(|(name, value)| element.set_attribute(name, value)).ok()
    };
    let (root, paper, scene) = (create("svg")?, create("rect")?, styled_copy(&svg.first_element_child()?)?);
    root.append_with_node_2(&paper, &scene).ok()?;
    let mut x = LEGEND_GAP;
    for key in descendants(legend, "svg") {
        let copy = styled_copy(&key)?;
        set(&copy, &[("x", x.to_string()), ("y", drawing.height.to_string())])?;
        root.append_child(&copy).ok()?;
        x += key.get_bounding_client_rect().width() as f32 + LEGEND_GAP;
    }
    let (width, height) = (drawing.width.max(x.ceil()), drawing.height + LEGEND_HEIGHT);
    let size = [("width", width.to_string()), ("height", height.to_string())];
    set(&root, &size)?;
    set(&root, &[("viewBox", format!("0 0 {width} {height}"))])?;
    set(&paper, &size)?;
    set(&paper, &[("fill", window().get_computed_style(svg).ok()??.get_property_value("background-color").ok()?)])?;

    let text = XMLSerializer::new().serialize(&root);
    // XML has no way to write these.
    let is_forbidden = |c: char| (c < ' ' && c != '\n' && c != '\t') || matches!(c, '\u{fffe}' | '\u{ffff}');
    Some(text.replace(is_forbidden, "\u{fffd}"))
}

pub fn file_name(name: &str) -> String {
    format!("wavelens-{}.svg", name.to_ascii_lowercase().replace(|c: char| !c.is_ascii_alphanumeric(), "-"))
}

/// A copy in which each shape carries, as attributes, the look that the page's styles give it.
fn styled_copy(original: &Element) -> Option<Element> {
    const SHAPES: &str = "path, rect, text";
    let copy: Element = original.clone_node_with_deep(true).ok()?.unchecked_into();
    for (shape, copied) in descendants(original, SHAPES).zip(descendants(&copy, SHAPES)) {
        let style = window().get_computed_style(&shape).ok()??;
        for name in if shape.tag_name() == "text" { &TEXT[..] } else { &STROKE } {
            copied.set_attribute(name, &style.get_property_value(name).ok()?).ok()?;
        }
    }
    Some(copy)
}

fn descendants(element: &Element, selector: &str) -> impl Iterator<Item = Element> + use<> {
    let found = element.query_selector_all(selector).into_iter();
    found.flat_map(|list| (0..list.length()).filter_map(move |index| Some(list.item(index)?.unchecked_into())))
}
