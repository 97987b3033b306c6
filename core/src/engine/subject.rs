//! One shader, with everything settled that the passes need to know about it.

use std::collections::BTreeMap;

use super::facts::{self, Facts};
use super::options::Options;
use crate::error::Error;
use crate::sorting::Arrange;
use crate::switches::Switches;
use crate::target::{Generations, Target};
use crate::text::{Diagnostic, Paste, Shader};
use crate::view::Fact;

pub(super) struct Subject {
    pub shader: Shader,
    /// The user's, and below them those of the text's comments.
    pub options: Options,
    pub target: Target,
    pub switches: Switches,
    pub facts: Vec<Fact>,
    /// The generations that the text and the options allow. More than one means that the GPU is a guess.
    pub generations: Generations,
}

impl Subject {
    pub fn new(mut shader: Shader, user: &Options, comments: &Comments) -> Result<Self, Error> {
        let options = user.or(&comments.options);
        let commented = |key: &str| comments.line_of(key).filter(|_| user.get(key).is_none());
        let Facts { target, facts, generations } = facts::settle(&shader, &options, &commented)?;
        shader.settle(target.generation(), target.wave);
        shader.diagnostics.extend(comments.diagnostics.iter().cloned());
        shader.diagnostics.arrange_by_key(|diagnostic| (diagnostic.line, diagnostic.column));
        Ok(Self { switches: options.switches(), shader, options, target, facts, generations })
    }
}

/// What lines such as `; gpu: navi31 wave: 64` and `; options: force-waitdeps barriers=stop` say.
#[derive(Default)]
pub(super) struct Comments {
    options: Options,
    /// The last line that sets each key.
    lines: BTreeMap<String, u32>,
    diagnostics: Vec<Diagnostic>,
}

/// Every shader of the text repeats these errors, and each lists all the choices.
const MOST_BAD_SETTINGS: usize = 100;

impl Comments {
    pub fn read(paste: &Paste) -> Self {
        let mut comments = Self::default();
        for line in paste.starting_with(";#") {
            for (key, value) in settings_in(line.text[1..].trim_start()) {
                match comments.options.set(key, value) {
                    Ok(()) => _ = comments.lines.insert(key.into(), line.number),
                    Err(_) if comments.diagnostics.len() == MOST_BAD_SETTINGS => {}
                    Err(error) => comments.diagnostics.push(line.error(key, error.to_string())),
                }
            }
        }
        comments
    }

    fn line_of(&self, key: &str) -> Option<u32> {
        self.lines.get(key).copied()
    }
}

fn settings_in(comment: &str) -> Vec<(&str, &str)> {
    if let Some(options) = comment.strip_prefix("options:") {
        let words = options.split([' ', ',']).filter(|word| !word.is_empty());
        return words.map(|word| word.split_once('=').unwrap_or((word, "on"))).collect();
    }
    if !["gpu:", "wave:", "workgroup-size:", "lds:", "stage:"].iter().any(|key| comment.starts_with(key)) {
        return Vec::new();
    }
    let words: Vec<&str> = comment.split([' ', ':', ',']).filter(|word| !word.is_empty()).collect();
    words.chunks(2).map(|pair| (pair[0], pair.get(1).copied().unwrap_or_default())).collect()
}
