//! A text and a place in it: what an example, a link or a saved file opens.

use std::collections::BTreeMap;
use std::rc::Rc;

use wavelens::Pass;
use wavelens::view::Selection;

/// Compared by address, since it can be many megabytes long.
#[derive(Clone, Debug, Default)]
pub struct Text(pub Rc<str>);

impl Text {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl PartialEq for Text {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

/// What fills the page below the pipeline's tabs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tab {
    Input,
    #[default]
    Steps,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Work {
    /// The file's or the example's.
    pub name: String,
    pub text: Text,
    /// From 0.
    pub shader: u32,
    pub options: BTreeMap<String, String>,
    pub tab: Tab,
    /// `None` is the first pass that has anything to show.
    pub pass: Option<Pass>,
    /// From 0. It may lie past the end, after a switch has shortened the trace.
    pub step: u32,
    pub selection: Option<Selection>,
    /// The id of the picture in the middle pane. Without one, the first on offer is shown.
    pub picture: Option<String>,
}

impl Work {
    pub fn new(name: impl Into<String>, text: impl Into<Rc<str>>) -> Self {
        Self { name: name.into(), text: Text(text.into()), ..Self::default() }
    }
}
