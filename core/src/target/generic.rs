//! LLVM's generic targets. Code for one of them must be right on every chip that it covers.

#[derive(Debug, PartialEq, Eq)]
pub struct Generic {
    pub name: &'static str,
    /// One chip for each set of rules among those that it covers. The first stands for the target where only one can,
    /// and has the smallest register file.
    pub members: &'static [&'static str],
}

static GENERICS: [Generic; 7] = [
    Generic { name: "gfx9-generic", members: &["vega10"] },
    Generic { name: "gfx9-4-generic", members: &["gfx942", "gfx950"] },
    Generic { name: "gfx10-1-generic", members: &["navi10"] },
    Generic { name: "gfx10-3-generic", members: &["navi21"] },
    Generic { name: "gfx11-generic", members: &["navi33", "gfx1150"] },
    Generic { name: "gfx12-generic", members: &["gfx1201"] },
    Generic { name: "gfx12-5-generic", members: &["gfx1250", "gfx1251"] },
];

impl Generic {
    pub fn named(name: &str) -> Option<&'static Self> {
        GENERICS.iter().find(|generic| generic.name.eq_ignore_ascii_case(name))
    }
}
