//! LLVM's generic targets. Code for one of them must be right on every chip that it covers.

#[derive(Debug, PartialEq, Eq)]
pub struct Generic {
    pub name: &'static str,
    /// The major, minor and stepping that the assembler gives it.
    pub version: (i64, i64, i64),
    /// One chip for each set of rules among those that it covers. The first stands for the target where only one can,
    /// and has the smallest register file.
    pub members: &'static [&'static str],
}

static GENERICS: [Generic; 7] = [
    Generic { name: "gfx9-generic", version: (9, 0, 0), members: &["vega10"] },
    Generic { name: "gfx9-4-generic", version: (9, 4, 0), members: &["gfx942", "gfx950"] },
    Generic { name: "gfx10-1-generic", version: (10, 1, 0), members: &["navi10"] },
    Generic { name: "gfx10-3-generic", version: (10, 3, 0), members: &["navi21"] },
    Generic { name: "gfx11-generic", version: (11, 0, 3), members: &["navi33", "gfx1150"] },
    Generic { name: "gfx12-generic", version: (12, 0, 0), members: &["gfx1201"] },
    Generic { name: "gfx12-5-generic", version: (12, 5, 0), members: &["gfx1250", "gfx1251"] },
];

impl Generic {
    pub fn named(name: &str) -> Option<&'static Self> {
        GENERICS.iter().find(|generic| generic.name.eq_ignore_ascii_case(name))
    }
}
