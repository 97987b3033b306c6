//! The course as `web/lessons/build.ts` writes it, and how a page of it is put on the workbench.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use wavelens::Error;
use wavelens::view::Position;
use yew::prelude::*;

use crate::browser::fetch_text;
use crate::engine::{Connection, Desk, Question, Scope};
use crate::state::{Action, Store, Tab, Work, use_store};
use crate::widgets::use_file;

/// The detail of the work that holds the open lesson's id and page, as `id/0`.
pub const PLACE: &str = "lesson";

#[derive(Deserialize)]
pub struct Lesson {
    pub id: String,
    pub chapter: String,
    pub title: String,
    pub about: String,
    pub pages: Vec<Page>,
}

#[derive(Deserialize)]
pub struct Page {
    pub title: String,
    pub html: String,
    /// In `static`.
    pub file: String,
    pub options: BTreeMap<String, String>,
    pub details: BTreeMap<String, String>,
    pub tab: Tab,
    pub picture: Option<String>,
    pub step: Option<NthFiring>,
    pub choices: Vec<Choice>,
    /// The repaired file, if this one is to be repaired.
    pub solution: Option<String>,
    /// The lines that a repair must keep, without their white space.
    pub kept: Vec<String>,
}

#[derive(Deserialize)]
pub struct Choice {
    pub html: String,
    pub reply: String,
    pub is_right: bool,
}

/// A step, by the rule that decides it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct NthFiring {
    rule: String,
    /// From 1.
    occurrence: u32,
    /// Names the step before that one instead.
    stops_short: bool,
}

impl Question for NthFiring {
    type Answer = Option<Position>;

    fn answer(self, desk: &mut Desk) -> Result<Self::Answer, Error> {
        Ok(desk.session()?.nth_firing(&self.rule, self.occurrence, self.stops_short))
    }
}

/// The lessons, and the means to open them.
#[derive(Clone)]
pub struct Course {
    pub lessons: Rc<Vec<Lesson>>,
    store: Store,
    connection: Connection,
}

/// It has no lessons until it `is_wanted` and has arrived.
#[hook]
pub fn use_course(is_wanted: bool) -> Course {
    let json = use_file(is_wanted.then(|| "course.json".into()));
    let lessons =
        use_memo(json.is_some(), |_| json.and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default());
    Course { lessons, store: use_store(), connection: use_context().expect("the app provides a connection") }
}

impl Course {
    /// The indexes of the open lesson and of its page.
    pub fn place(&self) -> Option<(usize, usize)> {
        let (id, page) = self.store.work.detail(PLACE)?.split_once('/')?;
        let lesson = self.lessons.iter().position(|lesson| lesson.id == id)?;
        Some((lesson, page.parse::<usize>().ok()?.min(self.lessons[lesson].pages.len() - 1)))
    }

    /// A handler that opens a page, with its own file or with its solution.
    pub fn opener(&self, lesson: usize, page: usize, solved: bool) -> Callback<MouseEvent> {
        let course = self.clone();
        Callback::from(move |_| {
            let course = course.clone();
            wasm_bindgen_futures::spawn_local(async move {
                course.store.dispatch(match course.work(&course.lessons[lesson], page, solved).await {
                    Ok(work) => Action::Open(work, None),
                    Err(mishap) => Action::Mishap(Some(mishap)),
                });
            });
        })
    }

    /// The step is found first, so that no other one, which might give an answer away, flashes by.
    async fn work(&self, lesson: &Lesson, index: usize, solved: bool) -> Result<Work, String> {
        let page = &lesson.pages[index];
        let file = page.solution.as_ref().filter(|_| solved).unwrap_or(&page.file);
        let mut work = Work::new(&lesson.title, fetch_text(&format!("static/{file}")).await?.as_str());
        (work.is_own, work.tab, work.picture) = (false, page.tab, page.picture.clone());
        (work.options, work.details) = (page.options.clone(), page.details.clone());
        work.details.insert(PLACE.into(), format!("{}/{index}", lesson.id));
        if let Some(step) = &page.step {
            let scope = Rc::new(Scope { options: work.options.clone(), ..Scope::default() });
            let connection = Connection { text: work.text.clone(), scope, ..self.connection.clone() };
            let position = connection.answer(step).await?.ok_or("The lesson's step was not found.")?;
            (work.pass, work.step) = (Some(position.pass), position.step);
        }
        Ok(work)
    }
}

/// Only for what `course.json` holds, which the build made from the project's own files.
pub fn markup(html: &str) -> Html {
    Html::from_html_unchecked(html.to_owned().into())
}
