//! Works out which releases of Mesa could have printed a shader. No log states it, but the forms have changed over time.

use std::ops::Range;

use memchr::memmem;

use super::{Entry, SectionKind};
use crate::ir::Phase;
use crate::target::Version;
use crate::text::stated::Sign;
use crate::text::words::Cut;
use crate::text::{Line, Paste, aco};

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

    fn would_narrow(&self, (first, last): (Version, Version)) -> bool {
        let both = (self.range.0.max(first), self.range.1.min(last));
        both.0 <= both.1 && both != self.range
    }

    fn show(&mut self, range: (Version, Version), line: u32, what: &str) {
        let sign = Some(Sign::at(Some(line), what));
        self.narrow(&Self { range, signs: [sign.clone(), sign] });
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
    /// A line that has the form holds one of these. Searching a whole dump for them is far quicker than testing its lines.
    marks: &'static [&'static str],
    /// Whether a line with one of the marks has the form.
    is_in: fn(&str) -> bool,
}

impl Form {
    const fn marked(self, marks: &'static [&'static str]) -> Self {
        Self { marks, ..self }
    }

    const fn only_if(self, is_in: fn(&str) -> bool) -> Self {
        Self { is_in, ..self }
    }

    fn first_in(&self, searched: &Searched) -> Option<u32> {
        let may_hold =
            |mark: &&str| searched.text.is_none_or(|text| memmem::find(text.as_bytes(), mark.as_bytes()).is_some());
        let has_form = |line: &Line| (self.is_in)(line.text) && self.marks.iter().any(|mark| line.text.holds(mark));
        let found =
            self.marks.iter().any(may_hold).then(|| searched.paste.lines(searched.lines.clone()).find(has_form));
        Some(found??.number)
    }
}

struct Searched<'a> {
    paste: &'a Paste,
    lines: Range<usize>,
    text: Option<&'a str>,
}

impl<'a> Searched<'a> {
    /// A dump shows its forms early, so the rest of a huge one is not searched.
    const MOST_LINES: usize = 2000;

    fn new(paste: &'a Paste, all: Range<usize>) -> Self {
        let lines = all.start..all.end.min(all.start + Self::MOST_LINES);
        Self { paste, text: paste.text_around(lines.clone()), lines }
    }
}

const fn since(year: u8, number: u8, part: Part, what: &'static str) -> Form {
    Form { part, range: (Version::new(year, number), Version::LAST), what, marks: &[], is_in: |_| true }
}

const fn until(year: u8, number: u8, part: Part, what: &'static str) -> Form {
    Form { part, range: (Version::FIRST, Version::new(year, number)), what, marks: &[], is_in: |_| true }
}

const NEWEST_NIR: &str = "arg_num_lsb_zero=";

/// The surest come first, and a form that contradicts them is passed over. The bounds between the releases that are
/// modelled come from Mesa's release notes, and were not measured.
const FORMS: [Form; 17] = {
    use Part::*;
    [
        since(26, 2, Nir, "`arg_num_lsb_zero` in its NIR").marked(&[NEWEST_NIR]),
        since(25, 3, Nir, "`api_subgroup_size` in its NIR").marked(&["api_subgroup_size:"]),
        until(25, 2, Nir, "`subgroup_size` in its NIR")
            .marked(&["subgroup_size:"])
            .only_if(|line| line.starts_with("sub")),
        until(24, 3, Nir, "`workgroup-size` in its NIR").marked(&["workgroup-size:"]),
        until(23, 2, Dump, "a stage of one word")
            .marked(&[aco::STAGE_PREFIX])
            .only_if(|line| line.starts_with(aco::STAGE_PREFIX) && !line.holds("SW (")),
        until(24, 3, Dump, "a list of the values that leave a block")
            .marked(&["live out:"])
            .only_if(|line| line.starts_with("live")),
        since(26, 2, GeometryDump, "the export target `prim`")
            .marked(&[" prim"])
            .only_if(|line| line.ends_with(" prim") && is_export(line)),
        since(26, 2, Dump, "a barrier in two halves")
            .marked(&["p_barrier_signal"])
            .only_if(|line| code(line).starts_with("p_")),
        until(25, 1, Dump, "the flag `(latekill)`").marked(&["(latekill)"]),
        until(26, 0, Dump, "a block of the kind `continue`").marked(&[" continue"]).only_if(is_kinds),
        until(25, 2, Dump, "a descriptor load with no `storage:`")
            .marked(&["= s_load_dwordx"])
            .only_if(|line| is_descriptor_load(line) && line.holds("%") && !line.holds("storage:")),
        until(26, 1, GeometryDump, "an export with no target").marked(&["exp "]).only_if(|line| {
            is_export(line) && !["pos", "param", " prim", "mrt", " null"].iter().any(|target| line.holds(target))
        }),
        since(26, 1, Dump, "a block of the kind `loop-latch`").marked(&["loop-latch"]).only_if(is_kinds),
        since(26, 0, Dump, "a `p_parallelcopy` over several lines")
            .marked(&["p_parallelcopy"])
            .only_if(|line| code(line) == "p_parallelcopy"),
        since(25, 3, Dump, "a descriptor load that is `private,reorder`")
            .marked(&["semantics:private,reorder"])
            .only_if(|line| line.ends_with("private,reorder") && line.holds("= s_load_dword")),
        since(25, 2, Dump, "the flag `(lateKill)`").marked(&["(lateKill)"]),
        since(25, 2, Dump, "a flag or an opcode that Mesa 25.0 lacks").marked(&[
            "(no-",
            "p_v_fma_mix",
            "may_use_lds",
            "ds_bvh_stack",
            "image_bvh8",
        ]),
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

impl Entry {
    pub fn releases(&self, paste: &Paste) -> Releases {
        let is_geometry = self.stage_line.is_some_and(|line| !paste.line(line).text.holds("PIXEL_SHADER"));
        let is_acos = |kind| matches!(kind, SectionKind::Dump(_) | SectionKind::Assembled | SectionKind::Bare);
        let dumps = self.sections.iter().filter(|section| is_acos(section.kind) && self.function.is_none());
        let nir = paste.lines(self.header.clone().unwrap_or_default());
        let mut releases = Releases::ANY;
        let header = [Searched::new(paste, self.header.clone().unwrap_or_default())];
        let code: Vec<_> = dumps.clone().map(|section| Searched::new(paste, section.lines.clone())).collect();
        for form in &FORMS {
            let parts = match form.part {
                Part::Nir => &header[..],
                Part::GeometryDump if !is_geometry => continue,
                Part::Dump | Part::GeometryDump => &code,
            };
            if releases.would_narrow(form.range)
                && let Some(line) = parts.iter().find_map(|part| form.first_in(part))
            {
                releases.show(form.range, line, form.what);
            }
        }
        if let Some(line) =
            nir.clone().find(|line| line.text.holds("_arg_amd (")).filter(|it| !it.text.holds(NEWEST_NIR))
        {
            releases.show((Version::FIRST, Version::new(26, 1)), line.number, "NIR without `arg_num_lsb_zero`");
        }
        let final_dump = dumps.clone().find(|section| section.kind == SectionKind::Dump(Phase::Hardware));
        if let Some(line) = final_dump.map(|dump| paste.line(dump.lines.start)).filter(|it| it.text == "After RA:") {
            releases.show(
                (Version::FIRST, Version::new(24, 2)),
                line.number,
                "final code under the heading “After RA”",
            );
        }
        releases
    }
}
