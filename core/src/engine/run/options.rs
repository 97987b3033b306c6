//! What the user says about the target and the passes.

use std::collections::BTreeMap;
use std::str::FromStr;
use std::sync::LazyLock;

use crate::compilers::Model;
use crate::error::Error;
use crate::explain::settings::settings;
use crate::limits;
use crate::target::{Generic, Gpu, Processor, Version};
use crate::view::{Setting, TRIPS, Values};

pub(super) static SETTINGS: LazyLock<Vec<Setting>> = LazyLock::new(settings);

/// Target facts and switches, under the keys that the command's `--set` takes, plus `gpu`, `wave`, `workgroup-size`
/// and `lds`. What is not set comes from the text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    values: BTreeMap<String, String>,
    /// The generic target that was given as the GPU. `values` then has its first member.
    pub(crate) generic: Option<&'static Generic>,
    /// The GPU as it was named.
    pub(crate) processor: Option<Processor>,
    /// Whether wave32 on a GPU that lacks it means wave64, rather than an error. A menu sets one thing at a time.
    #[doc(hidden)]
    pub wave_gives_way: bool,
}

impl Options {
    /// Fails, naming the choices, if there is no such key or the value does not suit it.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), Error> {
        if key.starts_with(TRIPS) {
            let is_count = value.parse().is_ok_and(|trips| (1..=limits::TRIPS).contains(&trips));
            let refusal =
                || Error::new(format!("{key} cannot be {value:?}; it is a number from 1 to {}", limits::TRIPS));
            return is_count.then(|| _ = self.values.insert(key.into(), value.into())).ok_or_else(refusal);
        }
        let Some(setting) = SETTINGS.iter().find(|setting| setting.key == key) else {
            let keys: Vec<_> = SETTINGS.iter().map(|setting| setting.key.as_str()).collect();
            return Err(Error::new(format!("there is no setting {key:?}; the settings are {}", keys.join(", "))));
        };
        let generic = if key == "gpu" { Generic::named(value) } else { self.generic };
        let processor = if key == "gpu" { Processor::named(value) } else { self.processor };
        let value = Gpu::named(value).filter(|_| key == "gpu").map_or(value, |gpu| gpu.name);
        let value = match Version::named(value).filter(|_| key == "compiler") {
            Some(version) => modelled(version)?.id,
            None => value,
        };
        let expected = match &setting.values {
            Values::Choice(choices) if choices.iter().any(|(choice, _)| choice == value) => None,
            Values::Choice(choices) => {
                Some(format!("one of {}", choices.iter().map(|(choice, _)| &**choice).collect::<Vec<_>>().join(", ")))
            }
            Values::Number { least, most } if value.parse().is_ok_and(|n| (*least..=*most).contains(&n)) => None,
            Values::Number { least, most } => Some(format!("a number from {least} to {most}")),
        };
        if let Some(expected) = expected {
            return Err(Error::new(format!("{key} cannot be {value:?}; it is {expected}")));
        }
        self.values.insert(key.into(), value.into());
        (self.generic, self.processor) = (generic, processor);
        Ok(())
    }

    /// The value that was set for `key`.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.values.get(key).map(String::as_str)
    }

    /// The first block of each loop that has a trip count, with that count.
    pub(crate) fn trips(&self) -> impl Iterator<Item = (&str, u32)> {
        self.values.iter().filter_map(|(key, value)| Some((key.strip_prefix(TRIPS)?, value.parse().ok()?)))
    }

    /// A key that ends in `@N` holds for shader N alone, and wins there. `shader` counts from 0.
    pub(crate) fn for_shader(&self, shader: usize) -> Self {
        let mut own = self.clone();
        for (key, value) in &self.values {
            let Some((bare, number)) = split_shader(key) else { continue };
            own.values.remove(key);
            own.values.extend((number == shader + 1).then(|| (bare.into(), value.clone())));
        }
        own
    }

    pub(crate) fn unset(&mut self, key: &str) {
        self.values.remove(key);
    }

    pub(crate) fn number<Number: FromStr>(&self, key: &str) -> Option<Number> {
        self.get(key)?.parse().ok()
    }

    pub(crate) fn is(&self, key: &str, value: &str) -> bool {
        self.get(key) == Some(value)
    }

    /// These options, with `others` for the keys that they leave open.
    pub(crate) fn or(&self, others: &Self) -> Self {
        let generic = if self.get("gpu").is_some() { self.generic } else { others.generic };
        let values = others.values.clone().into_iter().chain(self.values.clone()).collect();
        Self { values, generic, processor: self.processor.or(others.processor), ..*self }
    }

    pub(crate) fn gpu(&self) -> Option<&'static Gpu> {
        Gpu::named(self.get("gpu")?)
    }

    pub(crate) fn release(&self) -> Option<&'static Model> {
        Model::named(self.get("compiler")?)
    }
}

/// A key without its `@N`, and that N.
pub(super) fn split_shader(key: &str) -> Option<(&str, usize)> {
    key.rsplit_once('@').and_then(|(bare, number)| Some((bare, number.parse().ok()?)))
}

fn modelled(version: Version) -> Result<&'static Model, Error> {
    let nearest = Model::nearest((version, version));
    let refusal = || Error::new(format!("Mesa {version} is not modelled; the nearest release is {}", nearest.id));
    (nearest.version() == version).then_some(nearest).ok_or_else(refusal)
}
