//! What passes between the page and the worker. A text goes as a string, a change to it as an array, and a request as bytes.

use std::collections::BTreeMap;

use js_sys::Uint8Array;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wasm_bindgen::{JsCast, JsValue};
use wavelens::Pass;

use super::desk::Desk;

/// `answer` runs in the worker, which finds the type in one of the lists of `worker::QUESTIONS`.
pub trait Question: Clone + PartialEq + Serialize + DeserializeOwned + 'static {
    type Answer: Serialize + DeserializeOwned + 'static;

    fn answer(self, desk: &mut Desk) -> Result<Self::Answer, wavelens::Error>;
}

/// Answers the requests for one type of question.
pub struct Answerer(pub(super) fn(&Request, &mut Desk) -> Option<Encoded>);

type Encoded = Result<Vec<u8>, String>;

impl Answerer {
    pub const fn of<Q: Question>() -> Self {
        Self(|request, desk| {
            (request.name == name_of::<Q>()).then(|| {
                let answer = decode::<Q>(&request.question)?.answer(desk).map_err(|error| error.to_string())?;
                Ok(encode(&answer))
            })
        })
    }
}

/// What a question is about, besides the text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scope {
    pub shader: u32,
    pub options: BTreeMap<String, String>,
    /// The passes that join the pipeline if they are not part of it anyway.
    pub added: Vec<Pass>,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct Request {
    pub name: String,
    pub scope: Scope,
    pub question: Vec<u8>,
}

impl Request {
    pub fn new<Q: Question>(scope: &Scope, question: &Q) -> Self {
        Self { name: name_of::<Q>().into(), scope: scope.clone(), question: encode(question) }
    }

    pub fn to_message(&self) -> JsValue {
        Uint8Array::from(encode(self).as_slice()).into()
    }

    pub fn from_message(message: &JsValue) -> Result<Self, String> {
        decode(&Uint8Array::new(message).to_vec())
    }
}

pub(super) enum Response {
    /// Answers come in the order of the requests.
    Answer(Result<Vec<u8>, String>),
    Panicked(String),
}

/// The message's type tells which it is, so that an answer is not encoded twice.
impl Response {
    pub fn to_message(&self) -> JsValue {
        match self {
            Self::Answer(Ok(bytes)) => Uint8Array::from(bytes.as_slice()).into(),
            Self::Answer(Err(refusal)) => refusal.into(),
            Self::Panicked(cause) => js_sys::Error::new(cause).into(),
        }
    }

    pub fn from_message(message: &JsValue) -> Self {
        match message.dyn_ref::<js_sys::Error>() {
            Some(panic) => Self::Panicked(panic.message().into()),
            None => Self::Answer(message.as_string().map_or_else(|| Ok(Uint8Array::new(message).to_vec()), Err)),
        }
    }
}

pub(super) fn name_of<Q: Question>() -> &'static str {
    std::any::type_name::<Q>()
}

pub(super) fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("plain data always encodes")
}

pub(super) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    postcard::from_bytes(bytes).map_err(|_| "The page and its worker do not match. Reload the page.".into())
}
