//! A text and a place in it: what an example, a link or a saved file opens.

use std::collections::BTreeMap;

use serde::de::value::{self, StrDeserializer};
use serde::{Deserialize, Serialize};
use wavelens::Pass;
use wavelens::saved::{Bookmark, Saved};
use wavelens::view::{Overview, Position, Selection, Unfinished};

use super::text::Text;

/// What fills the page below the pipeline's tabs. Links hold these names, so they never change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Tab {
    Input,
    Overview,
    #[default]
    Steps,
    Check,
    Compare,
    Reference,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Work {
    /// Names this opening of the text. An edit, and the editor's history, belong to one id.
    pub id: String,
    /// Whether the user pasted or edited the text, so that it must be kept.
    pub is_own: bool,
    /// The file's or the example's.
    pub name: String,
    pub text: Text,
    /// From 0.
    pub shader: u32,
    pub options: BTreeMap<String, String>,
    /// The passes that run because the user asked for them. With the shader and the options, they make up the run.
    pub added: Vec<Pass>,
    pub tab: Tab,
    /// `None` is the first pass that has anything to show, or for LLVM's code the one pass that is LLVM's.
    pub pass: Option<Pass>,
    /// From 0. It may lie past the end, after a switch has shortened the trace.
    pub step: u32,
    pub selection: Option<Selection>,
    /// The id of the picture in the middle pane. Without one, the first on offer is shown.
    pub picture: Option<String>,
    /// What a view keeps of its own across reloads and in links. A change of `page` adds an entry to the history.
    /// Keys that start with `shader.` go when another shader is chosen.
    pub details: BTreeMap<String, String>,
}

/// The detail that holds the open lesson's id and page, as `id/0`.
pub const LESSON: &str = "lesson";
pub const REPAIR: &str = "lesson-repair";
pub const QUESTION: &str = "lesson-question";

pub fn new_id() -> String {
    format!("{:x}-{:x}", js_sys::Date::now() as u64, (js_sys::Math::random() * f64::from(u32::MAX)) as u32)
}

impl Work {
    pub fn pasted(text: impl Into<Text>) -> Self {
        Self::new("Pasted text", text)
    }

    pub fn new(name: impl Into<String>, text: impl Into<Text>) -> Self {
        Self::at(Bookmark { name: name.into(), ..Bookmark::default() }, text.into())
    }

    pub fn at(place: Bookmark, text: Text) -> Self {
        let Bookmark { name, shader, options, added, tab, pass, step, selection, picture, details } = place;
        let tab = Tab::deserialize(StrDeserializer::<value::Error>::new(&tab)).unwrap_or_default();
        Self {
            id: new_id(),
            is_own: true,
            name,
            text,
            shader,
            options,
            added,
            tab,
            pass,
            step,
            selection,
            picture,
            details,
        }
    }

    pub fn place(&self) -> Bookmark {
        let Self { name, shader, options, added, tab, pass, step, selection, picture, details, .. } = self.clone();
        let tab = serde_json::to_string(&tab).unwrap_or_default().trim_matches('"').into();
        Bookmark { name, shader, options, added, tab, pass, step, selection, picture, details }
    }

    pub fn add_pass(&mut self, pass: Pass) {
        if !self.added.contains(&pass) {
            self.added.push(pass);
        }
    }

    /// The pass to show, if that has no result.
    pub fn unfinished_in<'a>(&self, overview: &'a Overview) -> Option<&'a Unfinished> {
        let chosen = overview.unfinished.iter().find(|unfinished| Some(unfinished.pass) == self.pass);
        chosen.or(overview.unfinished.first().filter(|_| overview.stages.is_empty()))
    }

    /// The nearest step that exists to the one that this names.
    pub fn position_in(&self, overview: &Overview) -> Option<Position> {
        if self.unfinished_in(overview).is_some() {
            return None;
        }
        let stages = || overview.stages.iter();
        let chosen = stages().find(|stage| Some(stage.pass) == self.pass);
        let busy = || stages().filter(|stage| !stage.outcomes.is_empty());
        let llvms_own = || busy().find(|stage| overview.follows_llvm() && stage.pass == Pass::Hazards);
        let stage = chosen.or_else(llvms_own).or_else(|| busy().next()).or_else(|| stages().next())?;
        Some(Position { pass: stage.pass, step: self.step.min(stage.outcomes.len().saturating_sub(1) as u32) })
    }

    /// Whether a lesson is asking what a pass will do, which the verdicts on its result would give away.
    pub fn poses_question(&self) -> bool {
        self.detail(QUESTION).is_some()
    }

    /// For a lesson's code that is being repaired: what its draft is stored under.
    pub fn repair(&self) -> Option<&str> {
        self.detail(REPAIR)
    }

    /// Whether it counts among the user's own texts once it is changed to `text`. A repair does not, unless it has grown into more.
    pub fn is_own_with(&self, text: &Text) -> bool {
        const LONGEST_REPAIR: u32 = 2000;
        self.is_own || self.repair().is_none() || text.js().length() > LONGEST_REPAIR
    }

    pub fn detail(&self, key: &str) -> Option<&str> {
        self.details.get(key).map(String::as_str)
    }

    /// What the back button tells apart.
    pub fn page(&self) -> (&str, Tab, Option<&str>) {
        (&self.id, self.tab, self.detail("page"))
    }
}

impl From<Saved> for Work {
    fn from(Saved { place, text }: Saved) -> Self {
        Self::at(place, text.as_str().into())
    }
}
