//! The text editor: CodeMirror, loaded when first shown, behind the bridge in `web/editor/`.

use std::cell::RefCell;
use std::rc::Rc;

use js_sys::{Array, Function, JsString};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;
use wavelens::Error;
use wavelens::view::{Diagnostic, tokens};
use web_sys::Element;
use yew::prelude::*;

use crate::browser::script_of_this_build;
use crate::engine::{Desk, Question, Status, use_answer};
use crate::keeping;
use crate::state::{Splice, Text, use_store};

/// Of such a text, the editor holds one shader at a time.
pub fn is_large(text: &Text) -> bool {
    text.js().length() > 1_000_000
}

/// Where each shader starts, as JSON for the bridge.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct FirstLines;

impl Question for FirstLines {
    type Answer = String;

    fn answer(self, desk: &mut Desk) -> Result<Self::Answer, Error> {
        Ok(format!("{:?}", desk.document()?.first_lines()))
    }
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch)]
    async fn import(url: &str) -> Result<JsValue, JsValue>;

    type Bundle;
    #[wasm_bindgen(method)]
    fn open(
        this: &Bundle,
        parent: &Element,
        work: &str,
        text: &JsString,
        tokenise: &Function,
        on_change: &Function,
        on_select: &Function,
    ) -> Bridge;

    type Bridge;
    #[wasm_bindgen(method, js_name = setText)]
    fn set_text(this: &Bridge, text: &JsString);
    #[wasm_bindgen(method, js_name = setShaders)]
    fn set_shaders(this: &Bridge, text: &JsString, first_lines: Option<&str>, chosen: u32);
    #[wasm_bindgen(method, js_name = setProblems)]
    fn set_problems(this: &Bridge, json: &str);
    #[wasm_bindgen(method)]
    fn reveal(this: &Bridge, line: u32);
    #[wasm_bindgen(method)]
    fn select(this: &Bridge, first_line: u32, last_line: u32);
    #[wasm_bindgen(method)]
    fn destroy(this: &Bridge);
}

#[derive(Clone, PartialEq, Properties)]
pub struct WorkEditorProps {
    pub marks: Rc<Vec<Diagnostic>>,
    /// A line to scroll to, whenever this changes.
    pub reveal: Option<u32>,
    /// Goes up when the same line is asked for again.
    #[prop_or_default]
    pub reveals: usize,
    /// The first and the last line to select at the start, from 1.
    #[prop_or_default]
    pub selected: Option<(u32, u32)>,
    #[prop_or_default]
    pub on_select: Callback<(u32, u32)>,
}

/// Edits the open text, and fills its parent. Each work gets an editor of its own, so that neither a late edit nor an
/// undo can carry one text into another.
#[function_component]
pub fn WorkEditor(props: &WorkEditorProps) -> Html {
    let store = use_store();
    let (work, text) = (store.work.id.clone(), store.work.text.clone());
    let (reply, status) = (use_answer(is_large(&text).then_some(FirstLines)), use_context::<Status>());
    // Without a worker no answer will come, and the text must still be open to edits.
    let is_awaited = is_large(&text) && !reply.is_fresh && status == Some(Status::Running);
    let first_lines = (!is_awaited).then(|| reply.fresh().cloned().unwrap_or_else(|| Rc::new("[]".into())));
    let shader = store.work.shader;
    let on_change = move |text| keeping::edit(&store.work, text, &store);
    let key = work.clone();
    html! { <Editor {key} {work} {text} {first_lines} {shader} {on_change} shown={props.clone()} /> }
}

#[derive(Clone, PartialEq, Properties)]
struct EditorProps {
    /// The id of the work.
    work: String,
    text: Text,
    /// The answer to `FirstLines`, or `None` while that is awaited. With an empty list the text is shown whole.
    first_lines: Option<Rc<String>>,
    shader: u32,
    /// Called after a paste or a pause in typing, and at the latest when the editor or the page is left.
    on_change: Callback<Text>,
    shown: WorkEditorProps,
}

struct Editor {
    host: NodeRef,
    /// The newest properties, for the bridge's callbacks. Its `text` is the last that the bridge was given or gave.
    known: Rc<RefCell<EditorProps>>,
    state: State,
}

enum State {
    Loading,
    Failed,
    Open(Bridge),
}

impl Component for Editor {
    /// The bundle, or why it did not load.
    type Message = Result<JsValue, JsValue>;
    type Properties = EditorProps;

    fn create(context: &Context<Self>) -> Self {
        context.link().send_future(async { import(&script_of_this_build("editor")).await });
        Self { host: NodeRef::default(), known: Rc::new(context.props().clone().into()), state: State::Loading }
    }

    fn update(&mut self, context: &Context<Self>, loaded: Self::Message) -> bool {
        self.state = match (loaded, self.host.cast::<Element>()) {
            (Ok(bundle), Some(host)) => State::Open(self.open(&bundle.unchecked_into(), &host, context.props())),
            _ => State::Failed,
        };
        true
    }

    fn changed(&mut self, context: &Context<Self>, old: &EditorProps) -> bool {
        let new = context.props();
        let held = self.known.replace(new.clone()).text;
        let State::Open(bridge) = &self.state else { return false };
        let is_same_text = new.text == old.text;
        let replaces_text = !is_same_text && new.text.js() != held.js();
        if is_same_text {
            self.known.borrow_mut().text = held;
        }
        if replaces_text {
            bridge.set_text(new.text.js());
        }
        if !is_same_text || (&new.first_lines, new.shader) != (&old.first_lines, old.shader) {
            show_shader(bridge, new);
        }
        if !is_same_text || new.shown.marks != old.shown.marks {
            show_marks(bridge, &new.shown.marks);
        }
        let is_asked = (new.shown.reveal, new.shown.reveals) != (old.shown.reveal, old.shown.reveals);
        if let Some(line) = new.shown.reveal.filter(|_| replaces_text || is_asked) {
            bridge.reveal(line);
        }
        false
    }

    fn view(&self, _: &Context<Self>) -> Html {
        html! {
            <div class="editor" style="position: relative; height: 100%; min-height: 0; flex: 1">
                <div ref={&self.host} style="position: absolute; inset: 0" />
                if let State::Failed = self.state {
                    <p role="alert" style="padding: 0 1em">
                        { "The editor could not be loaded. Check the connection and reload the page." }
                    </p>
                }
            </div>
        }
    }

    fn destroy(&mut self, _: &Context<Self>) {
        if let State::Open(bridge) = &self.state {
            bridge.destroy();
        }
    }
}

impl Editor {
    fn open(&self, bundle: &Bundle, host: &Element, props: &EditorProps) -> Bridge {
        let known = Rc::clone(&self.known);
        let on_change = Closure::<dyn Fn(JsString, Option<Splice>)>::new(move |text, splice| {
            let text = Text::new(text, splice);
            known.borrow_mut().text = text.clone();
            let callback = known.borrow().on_change.clone();
            callback.emit(text);
        });
        let known = Rc::clone(&self.known);
        let on_select = Closure::<dyn Fn(u32, u32)>::new(move |first, last| {
            let callback = known.borrow().shown.on_select.clone();
            callback.emit((first, last));
        });
        let tokenise = Closure::<dyn Fn(String) -> Array>::new(|line: String| utf16_tokens(&line));
        // The garbage collector frees these along with the editor.
        let [tokenise, on_change, on_select] =
            [tokenise.into_js_value(), on_change.into_js_value(), on_select.into_js_value()].map(Function::from);
        let bridge = bundle.open(host, &props.work, props.text.js(), &tokenise, &on_change, &on_select);
        show_shader(&bridge, props);
        show_marks(&bridge, &props.shown.marks);
        match (props.shown.selected, props.shown.reveal) {
            (Some((first, last)), _) => bridge.select(first, last),
            (None, Some(line)) => bridge.reveal(line),
            (None, None) => {}
        }
        bridge
    }
}

fn show_shader(bridge: &Bridge, props: &EditorProps) {
    bridge.set_shaders(props.text.js(), props.first_lines.as_deref().map(String::as_str), props.shader);
}

fn show_marks(bridge: &Bridge, marks: &[Diagnostic]) {
    if let Ok(json) = serde_json::to_string(marks) {
        bridge.set_problems(&json);
    }
}

/// `[from, to, class]` for each token, in the units that JavaScript counts.
fn utf16_tokens(line: &str) -> Array {
    let (mut bytes, mut units) = (0, 0);
    let mut advance = |to: usize| {
        units += line[bytes..to].encode_utf16().count() as u32;
        bytes = to;
        JsValue::from(units)
    };
    let triples = tokens(line).into_iter();
    triples.map(|token| Array::of3(&advance(token.start), &advance(token.end), &token.kind.class().into())).collect()
}
