//! The class names and labels of outcomes, roles and groups. Each class sets `--tone` and `--tone-soft`.

use wavelens::view::{Outcome, Role};

pub struct OutcomeStyle {
    pub outcome: Outcome,
    pub plural: &'static str,
    pub class: &'static str,
}

/// The most notable first.
pub const OUTCOMES: [OutcomeStyle; 7] = [
    OutcomeStyle { outcome: Outcome::Changed, plural: "Changes", class: "changed" },
    OutcomeStyle { outcome: Outcome::Refused, plural: "Refusals", class: "refused" },
    OutcomeStyle { outcome: Outcome::Stopped, plural: "Stops", class: "stopped" },
    OutcomeStyle { outcome: Outcome::Armed, plural: "Armed or pending", class: "culprit" },
    OutcomeStyle { outcome: Outcome::Started, plural: "Starts", class: "current" },
    OutcomeStyle { outcome: Outcome::Cleared, plural: "Cleared or expired", class: "cleared" },
    OutcomeStyle { outcome: Outcome::Noted, plural: "No change", class: "context" },
];

pub fn outcome_class(outcome: Outcome) -> &'static str {
    OUTCOMES.iter().find(|style| style.outcome == outcome).map_or("context", |style| style.class)
}

pub fn role_class(role: Role) -> &'static str {
    match role {
        Role::Current => "current",
        Role::Candidate => "candidate",
        Role::Refused => "refused",
        Role::Culprit => "culprit",
        Role::Changed => "changed",
        Role::Context => "context",
    }
}

/// It sets `--group`. Colours repeat, so a group always shows its number too.
pub fn group_class(number: u32) -> &'static str {
    const CLASSES: [&str; 8] = ["group-0", "group-1", "group-2", "group-3", "group-4", "group-5", "group-6", "group-7"];
    CLASSES[number as usize % CLASSES.len()]
}
