//! The open lesson, beside whatever view is on screen.

use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use super::course::{markup, use_course};
use super::progress;
use super::tasks::{Attempt, Judge, attempt, choices, verdict};
use crate::browser::target_within;
use crate::engine::use_answer;
use crate::keeping;
use crate::state::{Action, LESSON, QUESTION, REPAIR, Tab, use_store};
use crate::widgets::bring_into_view;

/// The detail that is set while the picture stands in the program's place, for want of room.
const SHOWS_PICTURE: &str = "lesson-picture";

#[derive(PartialEq, Properties)]
pub struct ClassroomProps {
    pub children: Html,
}

#[function_component]
pub fn Classroom(ClassroomProps { children }: &ClassroomProps) -> Html {
    let store = use_store();
    let is_open = store.work.detail(LESSON).is_some();
    let shows_picture = store.work.detail(SHOWS_PICTURE).is_some();
    html! {
        <div class={classes!("classroom", is_open.then_some("open"), shows_picture.then_some("shows-picture"))}>
            if is_open { <LessonPanel /> }
            <div class="fills">{ children.clone() }</div>
        </div>
    }
}

#[function_component]
fn LessonPanel() -> Html {
    let (store, (course, stand_in)) = (use_store(), use_course(true));
    let place = course.place();
    let page = place.map(|(lesson, page)| &course.lessons[lesson].pages[page]);
    // With the id of the work, since each page is work of its own.
    let picked = use_state(|| (String::new(), 0));
    let pick = (picked.0 == store.work.id).then_some(picked.1);
    let judgement = use_answer(page.and_then(|page| page.exercise.clone()).map(Judge));
    let attempt = page.map(|page| attempt(page, pick, &store.work, &judgement));
    let is_passed = matches!(attempt, Some(Attempt::Passed));
    use_effect_with((place, is_passed), {
        let lessons = course.lessons.clone();
        move |&(place, is_passed)| {
            if let Some((lesson, page)) = place {
                progress::record(&lessons[lesson].id, page + usize::from(is_passed));
            }
        }
    });
    let (text, reply) = (use_node_ref(), use_node_ref());
    use_effect_with(place.map(|(lesson, _)| lesson), {
        let text = text.clone();
        move |_| _ = text.cast::<HtmlElement>().map(|text| text.focus())
    });
    // Where the panes stack, the window scrolls, and would stay where the last page ended.
    use_effect_with(place, {
        let text = text.clone();
        move |_| {
            text.cast::<Element>()
                .and_then(|text| text.closest(".lesson").ok()?)
                .iter()
                .for_each(Element::scroll_into_view)
        }
    });
    let has_reply = pick.is_some() || (is_passed && page.is_some_and(|page| page.exercise.is_some()));
    use_effect_with((pick, has_reply), {
        let reply = reply.clone();
        move |_| reply.cast().filter(|_| has_reply).iter().for_each(bring_into_view)
    });
    let (Some((number, index)), Some(page), Some(attempt)) = (place, page, attempt) else {
        return html! { if stand_in.is_some() { <section class="pane lesson" aria-label="Lesson">{ stand_in }</section> } };
    };

    let lesson = &course.lessons[number];
    let is_last = index + 1 == lesson.pages.len();
    let close = store.on(Action::All([LESSON, QUESTION, REPAIR].map(|key| Action::Detail(key, String::new())).into()));
    let (onwards, go_on) = match is_last {
        false if page.choices.is_empty() => ("Next", course.opener(number, index + 1)),
        false => ("See it happen", course.opener(number, index + 1)),
        true if number + 1 < course.lessons.len() => ("Next lesson", course.opener(number + 1, 0)),
        true => ("Finish", close.clone()),
    };
    let may_go_on = is_passed || progress::pages_done(&lesson.id) > index;
    let on_pick = {
        let id = store.work.id.clone();
        Callback::from(move |choice| picked.set((id.clone(), choice)))
    };
    let on_rule = {
        let store = store.clone();
        move |event: MouseEvent| {
            if let Some(link) = target_within(&event, "[data-rule]") {
                store.dispatch(Action::ShowRule(link.get_attribute("data-rule")));
            }
        }
    };
    // As an edit, so that undo brings the learner's attempt back.
    let replace_with = |text: &String| {
        let (store, text, options) = (store.clone(), text.clone(), page.options.clone());
        move |_| {
            keeping::edit(&store.work, text.as_str().into(), &store);
            let settings = options.clone().into_iter().map(|(key, value)| Action::Set { key, value });
            if store.work.options != options {
                store.dispatch(Action::All([Action::ResetOptions].into_iter().chain(settings).collect()));
            }
        }
    };
    let (other_pane, swap) = match store.work.detail(SHOWS_PICTURE) {
        Some(_) => ("Show program", ""),
        None => ("Show picture", "yes"),
    };
    html! {
        <section class="pane lesson" aria-label="Lesson">
            <div class="pane-head">
                <h2 class="clipped">{ format!("{}. {}", number + 1, lesson.title) }</h2>
                <span class="spacer" />
                <button class="small" aria-label="Close the lesson" onclick={close}>{ "✕" }</button>
            </div>
            <div class="fills" aria-live="polite">
                <div key={format!("{number}/{index}")} ref={text} class="side scrolls" tabindex="0" role="group" aria-label={page.title.clone()} onclick={on_rule}>
                    <h3>{ &page.title }</h3>
                    { markup(&page.html) }
                    { choices(page, pick, &on_pick) }
                    <div role="status" ref={reply}>{ verdict(page, pick, &attempt) }</div>
                    if let (Some(exercise), Some(solution)) = (&page.exercise, &page.solution) {
                        <p>
                            <button class="link" onclick={store.on(Action::ShowTab(Tab::Check))}>{ "Ask the checker" }</button>
                            { " · " }
                            <button class="link" onclick={replace_with(&exercise.original)}>{ "Start again" }</button>
                            { " · " }
                            <button class="link" onclick={replace_with(solution)}>{ "Show a solution" }</button>
                        </p>
                    }
                </div>
            </div>
            <div class="lesson-foot">
                <button id="lesson-back" aria-disabled={(index == 0).to_string()} onclick={(index > 0).then(|| course.opener(number, index - 1))}>
                    { "Back" }
                </button>
                <span class="muted">{ format!("{} of {}", index + 1, lesson.pages.len()) }</span>
                <span class="spacer" />
                <button class="link swap" hidden={store.work.tab != Tab::Steps} onclick={store.on(Action::Detail(SHOWS_PICTURE, swap.into()))}>
                    { other_pane }
                </button>
                <button id="lesson-next" class={classes!(may_go_on.then_some("primary"))} aria-disabled={(!may_go_on).to_string()} onclick={may_go_on.then_some(go_on)}>
                    { onwards }
                </button>
            </div>
        </section>
    }
}
