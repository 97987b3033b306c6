//! What the catalogue says about a rule, and the macro that declares a topic's rules.

use crate::target::Generations;

/// In the texts, `backticks` mark code. Only a hazard has `when`, `effect` and `why` here, so ask `Rule::texts`.
#[derive(Debug, PartialEq, Eq)]
pub struct Rule {
    pub id: &'static str,
    /// The pass or model that it belongs to.
    pub topic: &'static str,
    /// A few words, for lists.
    pub title: &'static str,
    /// The name to search Mesa or LLVM for.
    pub upstream: Option<&'static str>,
    pub generations: Generations,
    /// What arms and triggers it.
    pub(super) when: &'static str,
    /// The mitigation.
    pub(super) effect: &'static str,
    /// One sentence.
    pub(super) why: &'static str,
    /// It looks accidental, but the compiler does it.
    pub quirk: bool,
    /// `why` describes hardware that AMD does not document, and is only a teaching aid.
    pub undocumented: bool,
}

impl Rule {
    pub(super) const DEFAULTS: Self = Self {
        id: "",
        topic: "",
        title: "",
        upstream: None,
        generations: Generations::ALL,
        when: "",
        effect: "",
        why: "",
        quirk: false,
        undocumented: false,
    };
}

/// Makes a `Rule`. Every rule of every topic is declared through this.
macro_rules! declare {
    ($id:literal, $topic:literal, $($field:ident: $value:expr,)*) => {
        $crate::rules::Rule { id: $id, topic: $topic, $($field: $value,)* ..$crate::rules::Rule::DEFAULTS }
    };
}

/// Declares an enum with a variant per rule. It is one byte in an event, and serialises as the rule's id.
macro_rules! catalogue {
    ($name:ident, $topic:literal: $($variant:ident = $id:literal { $($field:ident: $value:expr),* $(,)? })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
        #[allow(dead_code, reason = "some rules are only looked up, and no event cites them")]
        pub enum $name {
            $(#[serde(rename = $id)] $variant,)*
        }

        impl $name {
            pub(super) const CATALOGUE: &[$crate::rules::Rule] =
                &[$($crate::rules::rule::declare!($id, $topic, $($field: $value,)*),)*];

            #[allow(dead_code, reason = "no model is asked about the rules of some topics")]
            pub fn named(id: &str) -> Option<Self> {
                [$(Self::$variant),*].into_iter().find(|rule| rule.rule().id == id)
            }

            pub fn rule(self) -> &'static $crate::rules::Rule {
                &Self::CATALOGUE[self as usize]
            }
        }
    };
}

pub(super) use {catalogue, declare};
