//! The root: it owns the state and the worker, and asks the questions whose answers everyone shares.

use std::rc::Rc;

use wavelens::view::Position;
use yew::prelude::*;

use crate::ask::TryMove;
use crate::check::CheckView;
use crate::chrome::{Header, KeysDialog, Notices, PipelineTabs, Tour, Welcome, use_paste_and_drop};
use crate::compare::{CompareView, KeptTotals};
use crate::engine::questions::{Shaders, Showcase, Summary};
use crate::engine::{Client, Connection, Scope, Status, use_answer, use_expected};
use crate::input::InputView;
use crate::keeping::use_history;
use crate::keys::use_keys;
use crate::learn::Classroom;
use crate::overview::{OverviewView, Surveyor};
use crate::reference::{ReferenceView, RuleDialog};
use crate::state::{Action, Bench, State, Store, Tab, Work, use_store};
use crate::widgets::use_term_cards;
use crate::workbench::{FoldedFrame, Workbench};

#[function_component]
pub fn App() -> Html {
    let store = Store(use_reducer(State::default));
    let status = use_state_eq(|| Status::Running);
    let client = use_memo((), |()| {
        let status = status.setter();
        Client::start(Callback::from(move |new| status.set(new)))
    });

    let Work { text, shader, options, added, .. } = &store.work;
    let scope = Rc::new(Scope { shader: *shader, options: options.clone(), added: added.clone() });
    let connection = Connection { client: Client::clone(&client), text: text.clone(), scope };
    // Whatever stopped the worker, new input deserves a new one.
    use_effect_with((text.clone(), *shader, options.clone()), move |_| client.restart());

    html! {
        <ContextProvider<Store> context={store}>
            <ContextProvider<Connection> context={connection}>
                <ContextProvider<Status> context={(*status).clone()}>
                    <KeptTotals><Answers /></KeptTotals>
                </ContextProvider<Status>>
            </ContextProvider<Connection>>
        </ContextProvider<Store>>
    }
}

#[function_component]
fn Answers() -> Html {
    let store = use_store();
    let shaders = use_answer(store.is_open.then_some(Shaders));
    let overview = use_answer(store.is_open.then_some(Summary));
    let sought = use_answer(store.seeking.clone().map(Showcase));
    use_effect_with((sought.is_fresh, sought.value.as_deref().copied().flatten()), {
        let store = store.clone();
        move |&(is_fresh, found)| {
            if is_fresh {
                store.dispatch(Action::Found(found));
            }
        }
    });

    let position = overview.value.as_deref().and_then(|overview| store.work.position_in(overview));
    // A pass that runs only on request has no steps until its answer is in.
    let is_awaited =
        |position: &Position| !overview.is_fresh && store.work.pass.is_some_and(|pass| pass != position.pass);
    let position = position.filter(|position| store.seeking.is_none() && !is_awaited(position));
    let tried = position.zip(store.work.selection).zip(store.trial);
    let trial = use_answer(tried.map(|((position, selection), rows)| TryMove { position, selection, rows }));
    let mut bench = Bench {
        shaders: shaders.value,
        overview: overview.value,
        refusal: overview.error,
        position,
        frame: None,
        trial: trial.value,
    };
    let frame = use_answer(position.map(|position| FoldedFrame::at(position, &store, &bench)));
    use_effect_with(frame.fresh().and_then(|frame| frame.lasting).filter(|&found| store.lasting != Some(found)), {
        let store = store.clone();
        move |lasting| lasting.iter().for_each(|&selection| store.dispatch(Action::Lasts(selection)))
    });
    bench.frame = frame.value;
    let neighbours = [true, false].into_iter().filter(|_| frame.is_fresh).filter_map(|way| bench.next(way, &store));
    use_expected(neighbours.map(|position| FoldedFrame::ahead(position, &store, &bench)).collect());
    html! {
        <ContextProvider<Bench> context={bench}>
            <Surveyor><Page is_waiting={store.is_open && (!overview.is_fresh || store.seeking.is_some())} /></Surveyor>
        </ContextProvider<Bench>>
    }
}

#[derive(PartialEq, Properties)]
struct PageProps {
    is_waiting: bool,
}

#[function_component]
fn Page(&PageProps { is_waiting }: &PageProps) -> Html {
    let store = use_store();
    use_history();
    use_keys();
    use_term_cards();
    use_paste_and_drop();
    html! {
        <>
            <Header />
            <Welcome />
            <PipelineTabs />
            <main aria-busy={is_waiting.to_string()}>
                <Notices {is_waiting} />
                <Classroom>
                    { match store.work.tab {
                        Tab::Input => html! { <InputView /> },
                        Tab::Overview => html! { <OverviewView /> },
                        Tab::Check => html! { <CheckView /> },
                        Tab::Compare => html! { <CompareView /> },
                        Tab::Reference => html! { <ReferenceView /> },
                        Tab::Steps => html! { <Workbench /> },
                    } }
                </Classroom>
            </main>
            <Tour />
            <RuleDialog />
            <KeysDialog />
        </>
    }
}
