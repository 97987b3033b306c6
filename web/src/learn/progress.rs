//! How many pages of each lesson the learner has got past.

use std::collections::BTreeMap;

use crate::browser::{recall, remember};

const STORAGE_KEY: &str = "wavelens.v1.lessons";

/// Read afresh each time, since another tab may have changed it.
fn all() -> BTreeMap<String, String> {
    recall(STORAGE_KEY).and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default()
}

pub fn pages_done(lesson: &str) -> usize {
    all().get(lesson).and_then(|pages| pages.parse().ok()).unwrap_or(0)
}

pub fn record(lesson: &str, pages: usize) {
    let mut all = all();
    all.insert(lesson.into(), pages.max(pages_done(lesson)).to_string());
    remember(STORAGE_KEY, &serde_json::to_string(&all).unwrap_or_default());
}
