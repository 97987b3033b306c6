//! How a component asks the engine.

use std::rc::Rc;

use yew::prelude::*;

use super::client::{Client, Ticket};
use super::protocol::{Question, Scope};
use crate::state::Text;

/// The context through which questions go. A subtree can be given another, to ask about another text.
#[derive(Clone, PartialEq)]
pub struct Connection {
    pub client: Client,
    pub text: Text,
    pub scope: Rc<Scope>,
}

impl Connection {
    /// For a question that a click asks once. Keep the ticket until the answer comes.
    pub fn ask<Q: Question>(&self, question: &Q, deliver: impl FnOnce(Result<Q::Answer, String>) + 'static) -> Ticket {
        self.client.ask(&self.text, &self.scope, question, deliver)
    }

    pub async fn answer<Q: Question>(&self, question: &Q) -> Result<Q::Answer, String> {
        let (sender, receiver) = yew::platform::pinned::oneshot::channel();
        let _ticket = self.ask(question, move |answer| _ = sender.send(answer));
        receiver.await.unwrap_or_else(|_| Err("the worker gave no answer".into()))
    }
}

#[hook]
pub fn use_connection() -> Connection {
    use_context().expect("the app provides a connection")
}

/// The latest answer. While a newer one is on its way this is still the old one, so that nothing flickers.
pub struct Reply<Answer> {
    pub value: Option<Rc<Answer>>,
    pub error: Option<String>,
    /// Whether it answers the question as it now stands.
    pub is_fresh: bool,
}

impl<Answer> Reply<Answer> {
    pub fn fresh(&self) -> Option<&Rc<Answer>> {
        self.value.as_ref().filter(|_| self.is_fresh)
    }
}

/// Asks `question`, and asks again whenever it, the text, the shader, an option or the pass changes.
///
/// An answer that is overtaken still arrives, so that holding a key shows the steps go by; it never replaces a newer one,
/// because answers come in order. Questions that were overtaken before they were sent are dropped.
#[hook]
pub fn use_answer<Q: Question>(question: Option<Q>) -> Reply<Q::Answer> {
    let connection = use_connection();
    let latest = use_state(|| None);
    let asked = (connection, question);
    // Asked at once rather than in an effect, so that the worker is busy while the page renders.
    let _ticket = use_memo(asked.clone(), |asked| {
        let (key, latest) = (asked.clone(), latest.setter());
        let deliver = move |answer: Result<Q::Answer, String>| latest.set(Some((key, answer.map(Rc::new))));
        asked.1.as_ref().map(|question| asked.0.ask(question, deliver))
    });
    match &*latest {
        Some((answered, answer)) if asked.1.is_some() => {
            Reply { value: answer.clone().ok(), error: answer.clone().err(), is_fresh: *answered == asked }
        }
        _ => Reply { value: None, error: None, is_fresh: false },
    }
}

/// Has questions that are likely to come next answered ahead, so that `use_answer` need not wait for the worker.
#[hook]
pub fn use_expected<Q: Question>(questions: Vec<Q>) {
    let connection = use_connection();
    use_effect_with((connection, questions), |(Connection { client, text, scope }, questions)| {
        let tickets: Vec<_> = questions.iter().map(|question| client.expect(text, scope, question)).collect();
        move || drop(tickets)
    });
}
