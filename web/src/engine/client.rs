//! The page's side of the connection: one question at a time, to a worker that can be stopped and started again.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::{Rc, Weak};

use gloo::events::EventListener;
use wasm_bindgen::JsCast;
use web_sys::{ErrorEvent, Event, MessageEvent, Worker};
use yew::Callback;

use super::protocol::{Question, Request, Response, Scope, decode, encode, from_message, name_of, to_message};
use crate::browser::script_of_this_build;
use crate::state::Text;

#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    Running,
    Cancelled,
    Failed(String),
}

#[derive(Clone)]
pub struct Client(Rc<RefCell<Inner>>);

impl PartialEq for Client {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

/// Keeps a question in the queue. Once sent, it is answered regardless.
#[must_use]
pub struct Ticket(#[expect(dead_code, reason = "it only has to exist")] Rc<()>);

struct Job {
    wanted: Weak<()>,
    text: Text,
    request: Request,
    deliver: Box<dyn FnOnce(Result<Vec<u8>, String>)>,
}

struct Inner {
    link: Option<Link>,
    waiting: VecDeque<Job>,
    in_flight: Option<Job>,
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
        let client = Self(Rc::new(Inner { link: None, waiting: VecDeque::new(), in_flight: None, on_status }.into()));
        client.restart();
        client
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
        let wanted = Rc::new(());
        self.0.borrow_mut().waiting.push_back(Job {
            wanted: Rc::downgrade(&wanted),
            text: text.clone(),
            request: Request { name: name_of::<Q>().into(), scope: scope.clone(), question: encode(question) },
            deliver: Box::new(|answer| deliver(answer.and_then(|bytes| decode(&bytes)))),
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
        if link.text.replace(job.text.clone()).as_ref() != Some(&job.text) {
            _ = link.worker.post_message(job.text.js());
        }
        _ = link.worker.post_message(&to_message(&job.request));
        inner.in_flight = Some(job);
    }

    fn receive(&self, event: &Event) {
        match from_message(&event.unchecked_ref::<MessageEvent>().data()) {
            Ok(Response::Answer(answer)) => {
                let job = self.0.borrow_mut().in_flight.take();
                if let Some(job) = job {
                    (job.deliver)(answer);
                }
            }
            Ok(Response::Panicked(cause)) | Err(cause) => self.stop(Status::Failed(cause)),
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
