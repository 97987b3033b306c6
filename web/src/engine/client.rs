//! The page's side of the connection: one question at a time, to a worker that can be stopped and started again.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::{Rc, Weak};

use gloo::events::EventListener;
use wasm_bindgen::JsCast;
use web_sys::{ErrorEvent, Event, MessageEvent, Worker};
use yew::Callback;

use super::foreseen::Foreseen;
use super::protocol::{Question, Request, Response, Scope, decode};
use crate::browser::script_of_this_build;
use crate::state::{Same, Text};

#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    Running,
    Cancelled,
    Failed(String),
}

#[derive(Clone, PartialEq)]
pub struct Client(Same<RefCell<Inner>>);

/// Keeps a question in the queue. Once sent, it is answered regardless.
#[must_use]
pub struct Ticket(#[expect(dead_code, reason = "it only has to exist")] Rc<()>);

type Deliver = Box<dyn FnOnce(Result<Vec<u8>, String>)>;

struct Job {
    wanted: Weak<()>,
    text: Text,
    request: Request,
    /// `None` for a question that is only expected.
    deliver: Option<Deliver>,
}

struct Inner {
    link: Option<Link>,
    waiting: VecDeque<Job>,
    in_flight: Option<Job>,
    foreseen: Foreseen,
    on_status: Callback<Status>,
}

struct Link {
    worker: Worker,
    /// What the worker holds.
    text: Option<Text>,
    _listeners: [EventListener; 2],
}

impl Client {
    pub fn start(on_status: Callback<Status>) -> Self {
        let (waiting, foreseen) = (VecDeque::new(), Foreseen::default());
        let client = Self(Same(Rc::new(Inner { link: None, waiting, in_flight: None, foreseen, on_status }.into())));
        client.restart();
        client
    }

    /// One that nobody restarts. If its worker fails, the open questions fail too.
    pub fn start_for_one_job() -> Self {
        let client = Self::start(Callback::noop());
        let inner = Rc::downgrade(&client.0.0);
        let fail = move |_| {
            inner.upgrade().into_iter().for_each(|inner| drop(std::mem::take(&mut inner.borrow_mut().waiting)))
        };
        client.0.borrow_mut().on_status = Callback::from(fail);
        client
    }

    pub fn close(&self) {
        self.stop(Status::Cancelled);
    }

    /// Starts a new worker if there is none. It gets the questions that are still open.
    pub fn restart(&self) {
        if self.0.borrow().link.is_some() {
            return;
        }
        let Ok(worker) = Worker::new(&script_of_this_build("wavelens")) else {
            return self.stop(Status::Failed("This browser did not start the worker.".into()));
        };
        let listen = |name: &'static str, handle: fn(&Self, &Event)| {
            let client = self.clone();
            EventListener::new(&worker, name, move |event| handle(&client, event))
        };
        let _listeners = [listen("message", Self::receive), listen("error", Self::fail)];
        // Posting fails only for what cannot be cloned, and modules, strings and bytes can.
        _ = worker.post_message(&wasm_bindgen::module());
        self.0.borrow_mut().link = Some(Link { worker, text: None, _listeners });
        self.report(Status::Running);
        self.send_next();
    }

    /// Ends the worker, whatever it is doing.
    pub fn stop(&self, status: Status) {
        let mut inner = self.0.borrow_mut();
        if let Some(link) = inner.link.take() {
            link.worker.terminate();
            // This may be running inside one of its listeners.
            wasm_bindgen_futures::spawn_local(async move { drop(link) });
        }
        if let Some(job) = inner.in_flight.take() {
            inner.waiting.push_front(job);
        }
        drop(inner);
        self.report(status);
    }

    pub fn ask<Q: Question>(
        &self,
        text: &Text,
        scope: &Scope,
        question: &Q,
        deliver: impl FnOnce(Result<Q::Answer, String>) + 'static,
    ) -> Ticket {
        let request = Request::new(scope, question);
        let deliver: Deliver = Box::new(|answer| deliver(answer.and_then(|bytes| decode(&bytes))));
        let known = {
            let inner = self.0.borrow();
            // An earlier answer that is still to come would replace this one.
            let is_due = |job: &Job| job.deliver.is_some() && job.request.name == request.name;
            inner.foreseen.get(text, &request).filter(|_| !inner.in_flight.iter().chain(&inner.waiting).any(is_due))
        };
        let Some(answer) = known else { return self.enqueue(text, request, Some(deliver)) };
        deliver(Ok(answer));
        Ticket(Rc::default())
    }

    /// Has the answer worked out ahead, so that `ask` can give it at once.
    pub fn expect<Q: Question>(&self, text: &Text, scope: &Scope, question: &Q) -> Ticket {
        let request = Request::new(scope, question);
        let is_known = self.0.borrow().foreseen.get(text, &request).is_some();
        if is_known { Ticket(Rc::default()) } else { self.enqueue(text, request, None) }
    }

    fn enqueue(&self, text: &Text, request: Request, deliver: Option<Deliver>) -> Ticket {
        let wanted = Rc::new(());
        self.0.borrow_mut().waiting.push_back(Job {
            wanted: Rc::downgrade(&wanted),
            text: text.clone(),
            request,
            deliver,
        });
        self.send_next();
        Ticket(wanted)
    }

    fn report(&self, status: Status) {
        let on_status = self.0.borrow().on_status.clone();
        on_status.emit(status);
    }

    fn send_next(&self) {
        let inner = &mut *self.0.borrow_mut();
        inner.waiting.retain(|job| job.wanted.strong_count() > 0);
        let Some(link) = inner.link.as_mut().filter(|_| inner.in_flight.is_none()) else { return };
        let Some(job) = inner.waiting.pop_front() else { return };
        let held = link.text.replace(job.text.clone());
        if held.as_ref() != Some(&job.text) {
            let change = held.and_then(|held| job.text.change_from(&held));
            _ = link.worker.post_message(change.as_ref().map_or(job.text.js().as_ref(), AsRef::as_ref));
        }
        _ = link.worker.post_message(&job.request.to_message());
        inner.in_flight = Some(job);
    }

    fn receive(&self, event: &Event) {
        match Response::from_message(&event.unchecked_ref::<MessageEvent>().data()) {
            Response::Answer(answer) => {
                let job = self.0.borrow_mut().in_flight.take();
                match (job, answer) {
                    (Some(Job { deliver: Some(deliver), .. }), answer) => deliver(answer),
                    (Some(job), Ok(answer)) => self.0.borrow_mut().foreseen.keep(job.text, job.request, answer),
                    _ => {}
                }
            }
            Response::Panicked(cause) => self.stop(Status::Failed(cause)),
        }
        self.send_next();
    }

    fn fail(&self, event: &Event) {
        let cause = event.dyn_ref().map_or_else(
            || "It could not be loaded. If the site has been updated, reload the page.".into(),
            ErrorEvent::message,
        );
        self.stop(Status::Failed(cause));
    }
}
