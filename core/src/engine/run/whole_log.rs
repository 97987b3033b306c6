//! The comment that tells an excerpt what its whole log showed of the chip and the release.
//!
//! Unlike `; gpu: navi31`, it sets nothing. It holds the evidence, so what was a guess stays one.

use super::provenance::{Choice, Provenance};
use crate::compilers::MODELS;
use crate::target::{Gpu, Version};
use crate::text::Paste;
use crate::text::infer::Sign;
use crate::text::log::{Chips, Releases};

const START: &str = "; whole log:";
/// It stands among the first comments.
const SEARCHED_COMMENTS: usize = 4;

pub(crate) fn is_note(line: &str) -> bool {
    line.starts_with(START)
}

/// `None` if there is nothing to tell.
pub(crate) fn note(Provenance { releases, choice }: &Provenance) -> Option<String> {
    let (first, last) = releases.range;
    let mut words = String::new();
    words.extend((first != Version::FIRST).then(|| format!(" since={first}")));
    words.extend((last != Version::LAST).then(|| format!(" until={last}")));
    if let Some(Choice { gpu, release, allowed, left, reproduces, .. }) = choice {
        let names = |chips: &[&Gpu]| chips.iter().map(|gpu| gpu.name).collect::<Vec<_>>().join(",");
        words += &format!(" compiler={} gpu={} fit={} left={}", release.id, gpu.name, names(allowed), names(left));
        words += if *reproduces { " reproduces=yes" } else { "" };
    }
    (!words.is_empty()).then(|| format!("{START}{words}"))
}

pub(super) fn read(paste: &Paste) -> Option<Provenance> {
    let line = paste.starting_with(";").take(SEARCHED_COMMENTS).find(|line| is_note(line.text))?;
    let value = |key: &str| line.text.split(' ').find_map(|word| word.strip_prefix(key)?.strip_prefix('='));
    let sign = || Sign::at(Some(line.number), "a note of what the whole log showed");
    let [first, last] = ["since", "until"].map(|key| Version::named(value(key)?));
    let range = (first.unwrap_or(Version::FIRST), last.unwrap_or(Version::LAST));
    let signs = [first.is_none().then_some(last).flatten().map(|_| sign()), first.map(|_| sign())];
    let chips = |key: &str| -> Option<Vec<&'static Gpu>> {
        let known = Chips::all().left;
        value(key)?
            .split(',')
            .take(known.len())
            .map(|name| known.iter().copied().find(|gpu| gpu.name == name))
            .collect()
    };
    let choice = || {
        Some(Choice {
            gpu: chips("gpu")?[0],
            release: MODELS.iter().find(|model| Some(model.id) == value("compiler"))?,
            allowed: chips("fit")?,
            signs: vec![sign()],
            left: chips("left")?,
            reproduces: value("reproduces") == Some("yes"),
        })
    };
    (range.0 <= range.1).then(|| Provenance { releases: Releases { range, signs }, choice: choice() })
}
