//! What is being compared.

use serde::{Deserialize, Serialize};
use wavelens::view::{Setting, Values};
use wavelens::{Error, Pass, Plan, Session};

use crate::engine::Desk;
use crate::state::{Action, Bench, Work};

/// The work's details that hold the choice.
pub const KEY: &str = "compare";
pub const SHOWN: &str = "compare.pass";
pub const VALUES: [&str; 2] = ["compare.a", "compare.b"];

/// Compares the setting with this key, or with an empty one the usual setting, at its usual values.
pub fn choose(key: String) -> Action {
    let unset = VALUES.into_iter().chain([SHOWN]).map(|side| Action::Detail(side, String::new()));
    Action::All(unset.chain([Action::Detail(KEY, key)]).collect())
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Sides {
    pub key: String,
    /// An empty one leaves the setting to the text.
    pub values: [String; 2],
    /// The pass that the setting is a switch of, and whose results are looked at. A fact may change any pass.
    pub pass: Option<Pass>,
    /// The setting and each value, in the words of the menu.
    pub titles: [String; 2],
}

impl Sides {
    /// Until the user chooses, it is the first switch of the pass on screen: as it stands, against its other value.
    pub fn chosen<'a>(settings: &'a [Setting], work: &Work, bench: &Bench) -> Option<(&'a Setting, Self)> {
        let (shown, facts) = (bench.position.map(|position| position.pass), &bench.overview.as_ref()?.facts);
        let named = settings.iter().find(|setting| Some(&*setting.key) == work.detail(KEY));
        let setting = named
            .or_else(|| settings.iter().find(|setting| shown.is_some() && setting.pass == shown))
            .or(settings.first())?;
        let now = facts.iter().find(|fact| fact.key == setting.key).map(|fact| fact.value.clone()).unwrap_or_default();
        let is_mesa = |(id, _): &&(String, String)| id.starts_with("mesa-");
        let now = match &setting.values {
            // The newest release belongs on the side that comes after, and against the oldest it shows the most.
            Values::Choice(releases) if setting.key == "compiler" && releases.iter().rfind(is_mesa)?.0 == now => {
                releases[0].0.clone()
            }
            // Beside a value that was chosen, an empty one is the compiler's own, whatever the switch is set to.
            Values::Number { .. } if work.detail(VALUES[1]).is_some() => String::new(),
            _ if setting.pass.is_some() && work.detail(VALUES[1]) == Some(&now) => setting.default_value().into(),
            _ => now,
        };
        let first = work.detail(VALUES[0]).map_or(now, Into::into);
        let other = match &setting.values {
            Values::Choice(_) if setting.key == "gpu" => other_gpu(&first).into(),
            Values::Choice(choices) if setting.key == "compiler" => choices
                .iter()
                .rfind(is_mesa)
                .into_iter()
                .chain(choices)
                .map(|(id, _)| id.clone())
                .find(|id| *id != first)?,
            Values::Choice(choices) => choices.iter().map(|(value, _)| value.clone()).find(|value| *value != first)?,
            Values::Number { .. } => String::new(),
        };
        // A switch that a comment in the text sets cannot be left to the compiler.
        let commented = facts.iter().find(|fact| fact.key == setting.key && setting.pass.and(fact.line).is_some());
        let values = [first, work.detail(VALUES[1]).map_or(other, Into::into)]
            .map(|value| commented.filter(|_| value.is_empty()).map_or(value, |fact| fact.value.clone()));
        let label = |side: usize| match &*values[side] {
            "" if setting.pass.is_some() => "the compiler's own",
            value => setting.label_of(value),
        };
        let titles = [("A", 0), ("B", 1)].map(|(name, side)| format!("{name}: {} = {}", setting.label, label(side)));
        Some((setting, Self { key: setting.key.clone(), values, pass: setting.pass, titles }))
    }

    /// Stores the whole choice. Otherwise A would follow the setting, and B the first value that is not A's.
    pub fn pin(&self) -> Action {
        let values = VALUES.into_iter().zip(self.values.clone()).map(|(key, value)| Action::Detail(key, value));
        Action::All(values.chain([Action::Detail(KEY, self.key.clone())]).collect())
    }

    /// In the worker.
    pub fn run(&self, desk: &Desk, shader: usize, record: bool) -> Result<[Session; 2], Error> {
        let run = |value: &String| {
            let options = desk.options_with(&self.key, value)?;
            let also = desk.scope.added.iter().copied().chain(self.pass).collect();
            desk.document()?.run_side(shader, &Plan { passes: None, also, record }, self.pass, &options)
        };
        Ok([run(&self.values[0])?, run(&self.values[1])?])
    }
}

/// A CDNA chip is put against its neighbour, which has most of its instructions. Any other is put against the chips with
/// the most hazards; both run either wave size.
fn other_gpu(gpu: &str) -> &'static str {
    match gpu {
        "gfx908" => "gfx90a",
        "gfx90a" | "gfx950" => "gfx942",
        "gfx940" | "gfx941" | "gfx942" => "gfx950",
        "navi31" => "gfx1201",
        _ => "navi31",
    }
}
