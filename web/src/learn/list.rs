//! The header's button, and the list of lessons that it opens.

use yew::prelude::*;

use super::course::{Lesson, use_course};
use super::progress::pages_done;
use crate::widgets::{Dialog, words};

#[function_component]
pub fn LessonsButton() -> Html {
    let is_open = use_state(|| false);
    let (course, stand_in) = use_course(*is_open);
    let show = |shown: bool| {
        let is_open = is_open.setter();
        Callback::from(move |()| is_open.set(shown))
    };
    let lessons = &course.lessons;
    let is_done = |lesson: &Lesson| pages_done(&lesson.id) >= lesson.pages.len();
    let entry = |(index, lesson): (usize, &Lesson)| {
        let page = if is_done(lesson) { 0 } else { pages_done(&lesson.id) };
        html! {
            <>
                if index == 0 || lessons[index - 1].chapter != lesson.chapter {
                    <h3>{ &lesson.chapter }</h3>
                }
                <button class="menu-item" onclick={course.opener(index, page)}>
                    <b>
                        { format!("{}. {} ", index + 1, lesson.title) }
                        if is_done(lesson) {
                            <small class="good">{ "✓ done" }</small>
                        } else if page > 0 {
                            <small class="warn">{ "begun" }</small>
                        }
                    </b>
                    <span>{ words(&lesson.about) }</span>
                </button>
            </>
        }
    };
    html! {
        <>
            <button id="lessons-button" title="Lessons (l)" onclick={show(true).reform(|_| ())}>{ "Lessons" }</button>
            if *is_open {
                <Dialog title="Lessons" on_close={show(false)}>
                    { stand_in }
                    <p class="muted" hidden={lessons.is_empty()}>
                        { format!("{} of {} done. ", lessons.iter().filter(|lesson| is_done(lesson)).count(), lessons.len()) }
                        { "Each takes a few minutes. Your own texts are kept, under Examples." }
                    </p>
                    // A form of this method closes its dialog.
                    <form method="dialog" class="course">{ for lessons.iter().enumerate().map(entry) }</form>
                </Dialog>
            }
        </>
    }
}
