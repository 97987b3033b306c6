//! The user's text.

use std::rc::Rc;

use js_sys::{Array, JsString};
use wasm_bindgen::prelude::*;

use super::same::Same;

#[wasm_bindgen]
extern "C" {
    /// How the editor made a text by changing one part of a large one. See `web/storage/splice.ts`.
    #[derive(Debug)]
    pub type Splice;
    #[wasm_bindgen(method, getter)]
    fn cut(this: &Splice) -> JsValue;
    #[wasm_bindgen(method, getter)]
    fn base(this: &Splice) -> JsString;
    #[wasm_bindgen(method, getter)]
    fn change(this: &Splice) -> Array;
}

/// It can be many megabytes long, so it is compared by address, and stays the browser's string until Rust must read it.
#[derive(Clone, Debug, PartialEq)]
pub struct Text(Same<(JsString, Option<Splice>)>);

impl Text {
    pub fn new(text: JsString, splice: Option<Splice>) -> Self {
        Self(Same(Rc::new((text, splice))))
    }

    /// The browser keeps a spliced text in pieces, and copies them all once anything but its length is read.
    pub fn js(&self) -> &JsString {
        &self.0.0.0
    }

    pub fn splice(&self) -> Option<&Splice> {
        self.0.1.as_ref()
    }

    /// The change that makes this text of `earlier`, if a small one is known.
    pub fn change_from(&self, earlier: &Self) -> Option<Array> {
        let splice = self.splice()?;
        let is_same_cut = earlier.splice().is_some_and(|other| other.cut() == splice.cut());
        (is_same_cut || *earlier.js() == splice.base()).then(|| splice.change())
    }

    /// A copy.
    pub fn read(&self) -> String {
        self.js().into()
    }

    pub fn is_blank(&self) -> bool {
        self.splice().is_none() && self.js().trim_start().length() == 0
    }
}

impl From<JsString> for Text {
    fn from(text: JsString) -> Self {
        Self::new(text, None)
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        JsString::from(text).into()
    }
}

impl Default for Text {
    fn default() -> Self {
        "".into()
    }
}
