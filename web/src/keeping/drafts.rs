//! How far the learner has got with each repair. These stay out of "Your texts".

use crate::browser::{recall, remember};

fn key(repair: &str) -> String {
    format!("wavelens.v1.repair.{repair}")
}

pub fn of(repair: &str) -> Option<String> {
    recall(&key(repair)).filter(|draft| !draft.trim().is_empty())
}

/// `None` if the browser would not store it.
pub fn keep(repair: &str, text: &str) -> Option<()> {
    remember(&key(repair), text)
}
