//! The many ways in which a listing names its GPU.

use compact_str::{CompactString, format_compact};

use super::expression::Scope;
use crate::target::Gpu;
use crate::text::Stated;
use crate::text::words::Cut;

/// From the most trusted to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Form {
    /// A target that spells the name out.
    Name,
    /// A triple such as `amdgpu9.42-amd-amdhsa` and nothing more.
    Triple,
    Version,
    /// What a disassembler calls the chip, which may be only the nearest that it knows.
    Nickname,
}

#[derive(Debug, Default)]
pub(super) struct Processor {
    best: Option<(Form, Stated<CompactString>)>,
    /// CLRX's corrections to its `.gpu`.
    minor: Option<i64>,
    stepping: Option<i64>,
    /// Whether the target's name turns the replay of loads on or off.
    pub xnack: Option<bool>,
}

impl Processor {
    /// Returns whether `directive` is one of those that name the GPU.
    pub fn take(&mut self, directive: &str, rest: &str, line: u32, scope: Scope) -> bool {
        let quoted = rest.trim_matches(['"', '\'']);
        let found = match directive {
            ".amdgcn_target" | ".amd_amdgpu_isa" | ".target" | "amdhsa.target:" => {
                let has = |spellings: &[&str]| spellings.iter().any(|spelling| quoted.holds(spelling));
                let (on, off) = (has(&[":xnack+", "+xnack"]), has(&[":xnack-"]));
                self.xnack = self.xnack.or((on || off).then_some(on));
                in_target(quoted)
            }
            ".hsa_code_object_isa" => {
                let mut numbers = rest.split(',').map(|number| scope.evaluate(number.trim()).ok());
                let mut next = || numbers.next().flatten();
                let version = next().zip(next()).zip(next());
                version.map(|((major, minor), stepping)| (Form::Version, numbered(major, minor, stepping)))
            }
            ".gpu" => Some((Form::Nickname, quoted.into())),
            ".arch_minor" | ".arch_stepping" => {
                *(if directive == ".arch_minor" { &mut self.minor } else { &mut self.stepping }) =
                    scope.evaluate(rest).ok();
                None
            }
            _ => return false,
        };
        if let Some((form, value)) = found.filter(|(form, _)| self.best.as_ref().is_none_or(|(best, _)| form < best)) {
            self.best = Some((form, Stated { value, line }));
        }
        true
    }

    /// The name that the text gives the GPU, which the table may lack.
    pub fn name(&self) -> Option<Stated<CompactString>> {
        let (form, Stated { value: name, line }) = self.best.as_ref()?;
        let corrected = || {
            let (major, minor, stepping) = version(gpu(name)?.llvm_name)?;
            let is_corrected = *form == Form::Nickname && self.minor.or(self.stepping).is_some();
            let exact = numbered(major, self.minor.unwrap_or(minor), self.stepping.unwrap_or(stepping));
            (is_corrected && gpu(&exact).is_some()).then_some(exact)
        };
        Some(Stated { value: corrected().unwrap_or_else(|| name.clone()), line: *line })
    }
}

fn numbered(major: i64, minor: i64, stepping: i64) -> CompactString {
    format_compact!("gfx{major}{minor:x}{stepping:x}")
}

/// The 9, 0 and 10 of `gfx90a`.
pub(super) fn version(llvm_name: &str) -> Option<(i64, i64, i64)> {
    let digits = llvm_name.strip_prefix("gfx")?;
    let (major, rest) = digits.split_at_checked(digits.len().checked_sub(2)?)?;
    let rest = i64::from_str_radix(rest, 16).ok()?;
    Some((major.parse().ok()?, rest >> 4, rest & 15))
}

fn in_target(target: &str) -> Option<(Form, CompactString)> {
    let target = target.split([':', '+']).next()?;
    // An old name such as `fiji` can only be told from the triple's fields by its place.
    let last_field = || target.splitn(5, '-').nth(4).or(target.cut("--").map(|(_, name)| name));
    if let Some(name) = target.find("gfx").map(|at| &target[at..]).or_else(last_field).filter(|name| !name.is_empty()) {
        return Some((Form::Name, name.into()));
    }
    let number = target.up_to("-").strip_prefix("amdgpu").filter(|number| !number.is_empty())?;
    let name = match number.cut(".") {
        Some((major, rest)) if rest.len() == 2 => format_compact!("gfx{major}{rest}"),
        Some((major, minor)) => format_compact!("gfx{major}-{minor}-generic"),
        None => format_compact!("gfx{number}-generic"),
    };
    Some((Form::Triple, name))
}

/// The chip of this name, or else the usual one of the family that the name stands for.
pub(super) fn gpu(name: &str) -> Option<&'static Gpu> {
    /// Families, and names that only older tools have. A chip that is not known may have rules of its own, so it gets no relative's.
    const FAMILIES: [(&str, &str); 15] = [
        ("vi gfx8 gfx804 ellesmere goose horse dummy", "polaris10"),
        ("baffin", "polaris11"),
        ("gfx800", "iceland"),
        ("gfx9 gfx901", "vega10"),
        ("gfx903", "raven"),
        ("gfx905", "vega12"),
        ("gfx907", "vega20"),
        ("gfx94", "gfx942"),
        ("gfx95", "gfx950"),
        ("gfx10 gfx101 gfx1000", "navi10"),
        ("gfx103", "navi21"),
        ("gfx11 gfx110", "navi31"),
        ("gfx115", "gfx1150"),
        ("gfx12 gfx120", "gfx1201"),
        ("gfx125", "gfx1250"),
    ];
    let family = name.to_ascii_lowercase().replace(['_', '-', '.'], "");
    let is_listed = |names: &str| names.split(' ').any(|known| known == family.trim_end_matches("generic"));
    let usual = FAMILIES.iter().find(|(names, _)| is_listed(names)).map(|&(_, chip)| chip);
    Gpu::named(name).or_else(|| Gpu::named(usual?))
}
