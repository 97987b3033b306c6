//! Works out which releases of Mesa could have printed a shader. No log states it, but the forms have changed over time.

use super::{Entry, SectionKind};
use crate::ir::Phase;
use crate::target::Version;
use crate::text::stated::Sign;
use crate::text::words::Cut;
use crate::text::{Paste, aco};

/// The first and the last release that fit.
#[derive(Clone, Debug, PartialEq)]
pub struct Releases {
    pub range: (Version, Version),
    /// The signs for the two ends.
    pub signs: [Option<Sign>; 2],
}

impl Releases {
    pub const ANY: Self = Self { range: (Version::FIRST, Version::LAST), signs: [None, None] };

    /// Keeps what both allow. Returns false, and stays as it is, if that is nothing.
    pub fn narrow(&mut self, other: &Self) -> bool {
        let (first, last) = (self.range.0.max(other.range.0), self.range.1.min(other.range.1));
        if first <= last {
            let moved = [first != self.range.0, last != self.range.1];
            (0..2).filter(|&end| moved[end]).for_each(|end| self.signs[end] = other.signs[end].clone());
            self.range = (first, last);
        }
        first <= last
    }
}

/// Where a form is looked for.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Nir,
    Dump,
    /// A dump of any stage but the pixel shader.
    GeometryDump,
}

struct Form {
    part: Part,
    range: (Version, Version),
    what: &'static str,
    is_in: fn(&str) -> bool,
}

const fn since(year: u8, number: u8, part: Part, what: &'static str, is_in: fn(&str) -> bool) -> Form {
    Form { part, range: (Version::new(year, number), Version::LAST), what, is_in }
}

const fn until(year: u8, number: u8, part: Part, what: &'static str, is_in: fn(&str) -> bool) -> Form {
    Form { part, range: (Version::FIRST, Version::new(year, number)), what, is_in }
}

const NEWEST_NIR: &str = "arg_num_lsb_zero=";

/// The surest come first, and a form that contradicts them is passed over. The bounds between the releases that are
/// modelled come from Mesa's release notes, and were not measured.
const FORMS: [Form; 17] = {
    use Part::*;
    [
        since(26, 2, Nir, "`arg_num_lsb_zero` in its NIR", |line| line.holds(NEWEST_NIR)),
        since(25, 3, Nir, "`api_subgroup_size` in its NIR", |line| line.starts_with("api_subgroup_size:")),
        until(25, 2, Nir, "`subgroup_size` in its NIR", |line| line.starts_with("subgroup_size:")),
        until(24, 3, Nir, "`workgroup-size` in its NIR", |line| line.starts_with("workgroup-size:")),
        until(23, 2, Dump, "a stage of one word", |line| line.starts_with(aco::STAGE_PREFIX) && !line.holds("SW (")),
        until(24, 3, Dump, "a list of the values that leave a block", |line| line.starts_with("live out:")),
        since(26, 2, GeometryDump, "the export target `prim`", |line| line.ends_with(" prim") && is_export(line)),
        since(26, 2, Dump, "a barrier in two halves", |line| code(line).starts_with("p_barrier_signal")),
        until(25, 1, Dump, "the flag `(latekill)`", |line| line.holds("(latekill)")),
        until(26, 0, Dump, "a block of the kind `continue`", |line| is_kinds(line) && line.holds(" continue")),
        until(25, 2, Dump, "a descriptor load with no `storage:`", |line| {
            is_descriptor_load(line) && line.holds("%") && !line.holds("storage:")
        }),
        until(26, 1, GeometryDump, "an export with no target", |line| {
            is_export(line) && !["pos", "param", " prim", "mrt", " null"].iter().any(|target| line.holds(target))
        }),
        since(26, 1, Dump, "a block of the kind `loop-latch`", |line| is_kinds(line) && line.holds("loop-latch")),
        since(26, 0, Dump, "a `p_parallelcopy` over several lines", |line| code(line) == "p_parallelcopy"),
        since(25, 3, Dump, "a descriptor load that is `private,reorder`", |line| {
            line.ends_with("semantics:private,reorder") && line.holds("= s_load_dword")
        }),
        since(25, 2, Dump, "the flag `(lateKill)`", |line| line.holds("(lateKill)")),
        since(25, 2, Dump, "a flag or an opcode that Mesa 25.0 lacks", |line| {
            ["(no-", "p_v_fma_mix", "may_use_lds", "ds_bvh_stack", "image_bvh8"].iter().any(|word| line.holds(word))
        }),
    ]
};

fn code(line: &str) -> &str {
    aco::without_column(line)
}

fn is_export(line: &str) -> bool {
    code(line).starts_with("exp ")
}

fn is_kinds(line: &str) -> bool {
    line.starts_with("/* logical")
}

fn is_descriptor_load(line: &str) -> bool {
    line.cut("= s_load_dwordx").is_some_and(|(_, size)| size.starts_with(['4', '8', '1']))
}

/// A dump shows its forms early, so the rest of a huge one is not searched.
const SEARCHED_LINES: usize = 2000;

impl Entry {
    pub fn releases(&self, paste: &Paste) -> Releases {
        let is_geometry = self.stage_line.is_some_and(|line| !paste.line(line).text.holds("PIXEL_SHADER"));
        let is_acos = |kind| matches!(kind, SectionKind::Dump(_) | SectionKind::Assembled | SectionKind::Bare);
        let dumps = self.sections.iter().filter(|section| is_acos(section.kind) && self.function.is_none());
        let nir = paste.lines(self.header.clone().unwrap_or_default());
        let mut releases = Releases::ANY;
        let mut show = |range: (Version, Version), line: u32, what: &str| {
            let sign = Some(Sign::at(Some(line), what));
            releases.narrow(&Releases { range, signs: [sign.clone(), sign] });
        };
        for form in &FORMS {
            let found = match form.part {
                Part::Nir => nir.clone().take(SEARCHED_LINES).find(|line| (form.is_in)(line.text)),
                Part::GeometryDump if !is_geometry => None,
                Part::Dump | Part::GeometryDump => (dumps.clone())
                    .flat_map(|section| paste.lines(section.lines.clone()).take(SEARCHED_LINES))
                    .find(|line| (form.is_in)(line.text)),
            };
            found.into_iter().for_each(|line| show(form.range, line.number, form.what));
        }
        if let Some(line) =
            nir.clone().find(|line| line.text.holds("_arg_amd (")).filter(|it| !it.text.holds(NEWEST_NIR))
        {
            show((Version::FIRST, Version::new(26, 1)), line.number, "NIR without `arg_num_lsb_zero`");
        }
        let final_dump = dumps.clone().find(|section| section.kind == SectionKind::Dump(Phase::Hardware));
        if let Some(line) = final_dump.map(|dump| paste.line(dump.lines.start)).filter(|it| it.text == "After RA:") {
            show((Version::FIRST, Version::new(24, 2)), line.number, "final code under the heading “After RA”");
        }
        releases
    }
}
