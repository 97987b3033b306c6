//! The user's text.

use std::rc::Rc;

use js_sys::JsString;

use super::same::Same;

/// It can be many megabytes long, so it is compared by address, and stays the browser's string until Rust must read it.
#[derive(Clone, Debug, PartialEq)]
pub struct Text(Same<JsString>);

impl Text {
    pub fn js(&self) -> &JsString {
        &self.0
    }

    /// A copy.
    pub fn read(&self) -> String {
        self.js().into()
    }

    pub fn is_blank(&self) -> bool {
        self.0.trim_start().length() == 0
    }
}

impl From<JsString> for Text {
    fn from(text: JsString) -> Self {
        Self(Same(Rc::new(text)))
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
