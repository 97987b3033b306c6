//! An entry of the catalogue.

use serde::{Deserialize, Serialize};

use crate::pass::Pass;
use crate::target::Gpu;

/// In the texts, `backticks` mark code.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RuleEntry {
    pub id: String,
    pub topic: String,
    pub title: String,
    pub upstream: Option<String>,
    /// Such as "GFX11".
    pub generations: Vec<String>,
    /// If only some CDNA chips have it, those.
    pub chips: Vec<String>,
    /// The releases that have it, as the fact `compiler` spells them.
    pub compilers: Vec<String>,
    /// The release whose form of the rule the texts describe. A rule that is not ACO's has none.
    pub compiler: Option<String>,
    pub changes: Vec<RuleChange>,
    pub when: String,
    pub effect: String,
    pub why: String,
    /// It looks accidental, but the compiler does it.
    pub quirk: bool,
    /// `why` describes hardware that AMD does not document.
    pub undocumented: bool,
}

/// What a release changed about a rule, against the release before.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RuleChange {
    pub compiler: String,
    pub what: String,
}

/// `Mesa 26.1` for `mesa-26.1`.
pub fn release_name(compiler: &str) -> String {
    compiler.replace("mesa-", "Mesa ").replace("llvm", "LLVM 22")
}

/// The value of the fact `compiler` that has LLVM's hazard pass, and borrows the others from Mesa.
pub const LLVM: &str = "llvm";

impl RuleEntry {
    /// What has the rule, in words.
    pub fn hardware(&self) -> String {
        if self.chips.is_empty() { self.generations.join(", ") } else { format!("CDNA: {}", self.chips.join(", ")) }
    }

    /// Whether `name` is any name of a GPU that has the rule.
    pub fn holds_on(&self, name: &str) -> bool {
        /// AMD's names for whole generations, each with one of its chips.
        const FAMILIES: [(&str, &str); 11] = [
            ("gcn3", "gfx803"),
            ("gcn4", "gfx803"),
            ("gcn5", "gfx900"),
            ("rdna1", "gfx1010"),
            ("rdna2", "gfx1030"),
            ("rdna3", "gfx1100"),
            ("rdna3.5", "gfx1150"),
            ("rdna4", "gfx1201"),
            ("cdna2", "gfx90a"),
            ("cdna3", "gfx942"),
            ("cdna4", "gfx950"),
        ];
        let name =
            FAMILIES.iter().find(|(family, _)| family.eq_ignore_ascii_case(name)).map_or(name, |&(_, chip)| chip);
        Gpu::named(name).is_some_and(|gpu| match self.chips.is_empty() {
            true => self.generations.contains(&gpu.generation.to_string()),
            false => self.chips.iter().filter_map(|chip| Gpu::named(chip)).any(|chip| chip.cdna() == gpu.cdna()),
        })
    }

    /// Who has the rule, in words.
    pub fn owners(&self) -> String {
        match (&self.compiler, &self.compilers[..]) {
            (None, _) if self.topic == Pass::SiBlocks.name() => "LLVM".into(),
            (None, _) => "None: it belongs to Wavelens's own illustration".into(),
            (_, []) => "No compiler that is modelled. Only Check knows it".into(),
            (_, compilers) => compilers.iter().map(|compiler| release_name(compiler)).collect::<Vec<_>>().join(", "),
        }
    }
}
