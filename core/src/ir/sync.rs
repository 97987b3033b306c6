//! The memory model's fields on accesses and barriers.

use std::fmt;

use bitflags::Flags;
use serde::{Serialize, Serializer};

use super::Modifiers;

bitflags::bitflags! {
    /// Kinds of memory. Each flag is named as ACO prints it, in capitals.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Storage: u8 {
        const BUFFER = 1;
        const GDS = 1 << 1;
        const IMAGE = 1 << 2;
        const SHARED = 1 << 3;
        const TASK_PAYLOAD = 1 << 4;
        const VMEM_OUTPUT = 1 << 5;
        const SCRATCH = 1 << 6;
        const VGPR_SPILL = 1 << 7;
    }

    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Semantics: u8 {
        const ACQUIRE = 1;
        const RELEASE = 1 << 1;
        const VOLATILE = 1 << 2;
        const PRIVATE = 1 << 3;
        const REORDER = 1 << 4;
        const ATOMIC = 1 << 5;
        const RMW = 1 << 6;
    }
}

/// As ACO prints it: `buffer,shared`.
impl fmt::Display for Storage {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.iter_names().map(|(name, _)| name.to_ascii_lowercase()).collect::<Vec<_>>().join(","))
    }
}

impl Serialize for Storage {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Scope {
    #[default]
    Invocation,
    Subgroup,
    Workgroup,
    QueueFamily,
    Device,
}

impl Scope {
    const ALL: [Self; 5] = [Self::Invocation, Self::Subgroup, Self::Workgroup, Self::QueueFamily, Self::Device];

    pub fn name(self) -> &'static str {
        ["invocation", "subgroup", "workgroup", "queuefamily", "device"][self as usize]
    }

    fn named(name: Option<&str>) -> Self {
        Self::ALL.into_iter().find(|scope| Some(scope.name()) == name).unwrap_or_default()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct MemorySync {
    pub storage: Storage,
    pub semantics: Semantics,
    pub scope: Scope,
    /// Who waits for whom. Only a `p_barrier` has one.
    pub exec_scope: Scope,
}

impl MemorySync {
    pub fn of(modifiers: &Modifiers) -> Self {
        if modifiers.is_empty() {
            return Self::default();
        }
        Self {
            storage: flags(modifiers.value("storage")),
            semantics: flags(modifiers.value("semantics")),
            scope: Scope::named(modifiers.value("scope")),
            exec_scope: Scope::named(modifiers.value("exec_scope")),
        }
    }
}

fn flags<F: Flags + Copy>(list: Option<&str>) -> F {
    let names = list.into_iter().flat_map(|list| list.split(','));
    let known = names.filter_map(|name| F::FLAGS.iter().find(|flag| flag.name().eq_ignore_ascii_case(name)));
    known.fold(F::empty(), |all, flag| all.union(*flag.value()))
}
