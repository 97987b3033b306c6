//! The course as `web/lessons/build.ts` writes it, and how a page of it is put on the workbench.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use wavelens::view::{Exercise, Position};
use wavelens::{Error, Pass};
use yew::prelude::*;

use crate::browser::fetch_text;
use crate::engine::{Connection, Desk, Question, Scope};
use crate::keeping::drafts;
use crate::state::{Action, LESSON, QUESTION, REPAIR, Store, Tab, Work, use_store};
use crate::widgets::use_contents;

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
    /// A pass that runs only on request.
    pub also: Option<Pass>,
    pub picture: Option<String>,
    pub step: Option<NthFiring>,
    pub choices: Vec<Choice>,
    /// The repaired text, if the file is to be repaired.
    pub solution: Option<String>,
    pub exercise: Option<Exercise>,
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

/// Until it `is_wanted` and has arrived, it has no lessons, and something to show in their place.
#[hook]
pub fn use_course(is_wanted: bool) -> (Course, Option<Html>) {
    let found = use_contents("course.json", is_wanted, (), |json, ()| serde_json::from_str(json).ok());
    let (lessons, stand_in) = found.map_or_else(|stand_in| (Rc::default(), Some(stand_in)), |lessons| (lessons, None));
    (
        Course { lessons, store: use_store(), connection: use_context().expect("the app provides a connection") },
        stand_in,
    )
}

impl Course {
    /// The indexes of the open lesson and of its page.
    pub fn place(&self) -> Option<(usize, usize)> {
        let (id, page) = self.store.work.detail(LESSON)?.split_once('/')?;
        let lesson = self.lessons.iter().position(|lesson| lesson.id == id)?;
        Some((lesson, page.parse::<usize>().ok()?.min(self.lessons[lesson].pages.len() - 1)))
    }

    /// A handler that opens a page. The second click of a double click would land on the next page's button, and does nothing.
    pub fn opener(&self, lesson: usize, page: usize) -> Callback<MouseEvent> {
        let course = self.clone();
        Callback::from(move |click: MouseEvent| {
            if click.detail() > 1 {
                return;
            }
            let course = course.clone();
            wasm_bindgen_futures::spawn_local(async move {
                course.store.dispatch(match course.work(&course.lessons[lesson], page).await {
                    Ok(work) => Action::Open(work, None),
                    Err(mishap) => Action::Mishap(Some(mishap)),
                });
            });
        })
    }

    /// The step is found first, so that no other one, which might give an answer away, flashes by.
    async fn work(&self, lesson: &Lesson, index: usize) -> Result<Work, String> {
        let page = &lesson.pages[index];
        let place = format!("{}/{index}", lesson.id);
        let text = match drafts::of(&place).filter(|_| page.exercise.is_some()) {
            Some(draft) => draft,
            None => fetch_text(&format!("static/{}", page.file)).await?,
        };
        let mut work = Work::new(&lesson.title, text.as_str());
        (work.is_own, work.tab, work.picture) = (false, page.tab, page.picture.clone());
        (work.options, work.details) = (page.options.clone(), page.details.clone());
        work.details.extend(page.exercise.as_ref().map(|_| (REPAIR.into(), place.clone())));
        work.details.extend(page.choices.first().map(|_| (QUESTION.into(), "yes".into())));
        work.details.insert(LESSON.into(), place);
        page.also.into_iter().for_each(|pass| work.add_pass(pass));
        if let Some(step) = &page.step {
            let scope = Rc::new(Scope { options: work.options.clone(), added: work.added.clone(), shader: 0 });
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
