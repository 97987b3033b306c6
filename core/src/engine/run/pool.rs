//! Which release wrote a text, and for which chip. One driver wrote all of a log, so the evidence of its shaders is pooled.

use std::iter::once;
use std::sync::OnceLock;

use super::provenance::{Choice, Provenance, models_for};
use super::subject::Comments;
use super::trials::{Candidate, Trials};
use super::whole_log;
use crate::compilers::Model;
use crate::target::{Features, Gpu};
use crate::text::infer::{self, Sign};
use crate::text::log::{Chips, Entry, Releases};
use crate::text::{Paste, Shader};

/// How many lines of a log have their code read for signs, and are tried. The rest only adds its cheap signs.
const SAMPLED_LINES: usize = 100_000;
/// After this many lines, a release that has shown no sign will show none.
const LINES_FOR_RELEASE: usize = 20_000;

/// The shaders that one driver is taken to have written.
#[derive(Clone, Copy)]
pub(super) struct Group<'a> {
    pub paste: &'a Paste,
    pub entries: &'a [Entry],
    pub comments: &'a Comments,
}

/// What a group tells. Each part is worked out when it is first needed.
#[derive(Default)]
pub(super) struct Pool {
    releases: OnceLock<Releases>,
    choice: OnceLock<Option<Choice>>,
}

impl Pool {
    /// `shader` is what `group.entries[index]` reads as. Nothing is tried for what the user `has_set`.
    pub fn provenance(
        &self,
        group: Group,
        index: usize,
        shader: &Shader,
        has_set: &dyn Fn(&str) -> bool,
    ) -> Provenance {
        let alone = Group { entries: &group.entries[index..=index], ..group };
        let noted = (group.entries.len() == 1).then(|| whole_log::read(group.paste)).flatten();
        let mut releases = noted.as_ref().map_or_else(|| alone.releases(), |noted| noted.releases.clone());
        // People also paste the logs of two drivers, one below the other.
        let is_one_release = group.entries.len() == 1 || {
            let pooled = self.releases.get_or_init(|| group.releases());
            let mut both = pooled.clone();
            both.narrow(&releases).then(|| releases = both).is_some()
        };
        // A disassembly hides too much for its release alone to be worth a run of every pass.
        let is_disassembly = shader.assembly.is_some() && shader.programs.len() == 1;
        let is_settled = has_set("gpu") && (has_set("compiler") || is_disassembly || models_for(&releases).len() == 1);
        if is_settled || !shader.listing_is_acos {
            return Provenance { releases, choice: None };
        }
        if let Some(noted) = noted.filter(|noted| noted.choice.is_some()) {
            return noted;
        }
        let pooled = self.choice.get_or_init(|| group.choose(self.releases.get().unwrap_or(&releases)));
        let is_possible = |choice: &&Choice| {
            let mut own = Chips::all();
            alone.entries[0].narrow_chips(group.paste, &mut own);
            narrow_by_code(shader, &mut own);
            let fits = models_for(&releases).iter().any(|model| model.id == choice.release.id);
            is_one_release && fits && own.left.contains(&choice.gpu)
        };
        let choice = match pooled.as_ref().filter(|choice| group.entries.len() == 1 || is_possible(choice)) {
            Some(choice) => Some(choice.clone()),
            None => alone.choose(&releases),
        };
        Provenance { releases, choice }
    }
}

impl Group<'_> {
    fn releases(self) -> Releases {
        let mut releases = Releases::ANY;
        for entry in within(self.entries.iter(), LINES_FOR_RELEASE) {
            releases.narrow(&entry.releases(self.paste));
        }
        releases
    }

    fn choose(self, releases: &Releases) -> Option<Choice> {
        let entries = || self.entries.iter().filter(|entry| entry.is_drivers());
        let mut chips = Chips::all();
        self.comments.gpu().into_iter().for_each(|named| chips.left = vec![named]);
        entries().for_each(|entry| entry.narrow_chips(self.paste, &mut chips));
        let models = models_for(releases);
        // The shaders are read again for their trials, which few come to. Keeping them all would cost more.
        let read = |entry| Shader::read(self.paste, entry).ok();
        let sampled: Vec<&Entry> = within(entries(), SAMPLED_LINES).collect();
        let mut rest = sampled.into_iter();
        let first = rest.find_map(read)?;
        let mut sample = rest.clone().filter_map(read);
        narrow_by_code(&first, &mut chips);
        let is_open = |chips: &Chips| chips.left.iter().any(|gpu| !gpu.is_like(chips.left[0]));
        while let Some(shader) = is_open(&chips).then(|| sample.next()).flatten() {
            narrow_by_code(&shader, &mut chips);
        }
        let may_replay = |chips: &Chips| {
            let (some, all) = (chips.left.iter().any(is_apu), chips.left.iter().all(is_apu));
            some && !all && models.iter().any(|model| model.driver.enables_xnack)
        };
        for entry in entries() {
            if may_replay(&chips) {
                entry.narrow_chips_by_padding(self.paste, &mut chips);
            }
        }

        let likeliest = infer::guess_generation(&first, chips.generations());
        let (mut ranked, others): (Vec<_>, Vec<_>) =
            candidates(&chips, &models).into_iter().partition(|candidate| candidate.gpu.generation == likeliest);
        ranked.extend(others);
        let Trials { left, reproduces } = Trials::run(ranked, once(first).chain(rest.filter_map(read)), self.comments);
        Some(Choice {
            gpu: left.first()?.gpu,
            release: left.first()?.release,
            left: left.iter().map(|candidate| candidate.gpu).collect(),
            allowed: chips.left,
            signs: chips.signs,
            reproduces,
        })
    }
}

fn is_apu(gpu: &&Gpu) -> bool {
    gpu.has(Features::XNACK)
}

/// The first entries that together have about `lines` lines. There is at least one.
fn within<'a>(entries: impl Iterator<Item = &'a Entry>, lines: usize) -> impl Iterator<Item = &'a Entry> {
    let mut taken = 0;
    entries.filter(move |entry| {
        let fits = taken == 0 || taken + entry.lines().len() <= lines;
        taken += if fits { entry.lines().len() } else { 0 };
        fits
    })
}

fn narrow_by_code(shader: &Shader, chips: &mut Chips) {
    let wave = shader.stated.wave.map(|wave| wave.value).or_else(|| Some(infer::wave(shader)?.0));
    let (allowed, signs) = infer::generations_among(chips.generations(), shader, wave);
    chips.narrow(&|gpu| allowed.contains(gpu.generation), &|| signs.clone());
    if let Some((vgprs @ 1..256, wave)) = shader.stated.vgprs.zip(wave) {
        let sign = || vec![Sign::at(None, format!("an allocation of {vgprs} VGPRs in wave{}", wave.lanes()))];
        chips.narrow(&|gpu| vgprs % gpu.vgpr_granule(wave) == 0, &sign);
    }
}

/// Each release with one chip of each kind.
fn candidates(chips: &Chips, models: &[&'static Model]) -> Vec<Candidate> {
    let left = &chips.left;
    let kinds = left.iter().enumerate().filter(|&(at, gpu)| !left[..at].iter().any(|earlier| earlier.is_like(gpu)));
    kinds.flat_map(|(_, &gpu)| models.iter().map(move |&release| Candidate { gpu, release })).collect()
}
