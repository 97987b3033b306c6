//! Sets aside the findings that the user knows of: by a comment on the line, or in a baseline.

use rustc_hash::FxHashMap;

use crate::check::code::{Report, Tolerated};
use crate::engine::run::{Document, Options, Subject};
use crate::error::Error;
use crate::explain::check::names_other_rules;
use crate::ir::InstrId;
use crate::sorting::Arrange;
use crate::view::{Acceptance, Accepted, Finding, FindingKind, Standing, Tally};

/// The fingerprints of one function's known findings, each with how many of them there are.
pub type Baseline = FxHashMap<String, usize>;

impl Document {
    /// What tells a finding from others of its function, wherever its lines move to. Users store these.
    #[doc(hidden)]
    pub fn fingerprint(&self, finding: &Finding) -> String {
        let code = |line| {
            let text = self.clean_line(line).unwrap_or_default();
            split_comment(&text).0.split_whitespace().collect::<Vec<_>>().join(" ")
        };
        let cause = finding.parts.first().filter(|part| part.line != finding.line);
        let cause = cause.map_or(String::new(), |part| code(part.line));
        format!("{} | {} | {} | {cause}", finding.kind.name(), finding.rule, code(finding.line))
    }

    /// The faults that `known` do not include, since mending those would mend these too. A baseline must hold them, for
    /// they show once the others are accepted.
    #[doc(hidden)]
    pub fn covered(&self, shader: usize, options: &Options, known: &[&Finding]) -> Result<Vec<Finding>, Error> {
        let subject = self.subject(shader, options)?;
        let mut listed = Baseline::default();
        known.iter().for_each(|finding| *listed.entry(self.fingerprint(finding)).or_default() += 1);
        let mut all = subject.checked()?.gaps(&subject.gaps_of_listing(Tolerated::All)?);
        all.retain(|gap| gap.kind == FindingKind::Missing && self.use_up(&mut listed, gap).is_none());
        Ok(all)
    }

    /// What `check` finds, given that the accepted faults stay in the code.
    pub(super) fn with_accepted_left(
        &self,
        subject: &Subject,
        baseline: &Baseline,
        check: &dyn Fn(Tolerated) -> Result<Report, Error>,
    ) -> Result<Report, Error> {
        let checked = subject.checked()?;
        let accepted_in = |found: &Report| -> Vec<InstrId> {
            let mut unused = baseline.clone();
            let gaps = checked.gaps(found).into_iter().zip(&found.gaps);
            let accepted = gaps.filter_map(|(mut finding, gap)| {
                let is_fault = finding.kind == FindingKind::Missing;
                (is_fault && self.acceptance(&mut finding, &mut unused).is_some()).then_some(gap.need.trigger)
            });
            accepted.collect()
        };
        let found = check(Tolerated::None)?;
        if found.missing().next().is_none() {
            return Ok(found);
        }
        let mut ids = accepted_in(&found);
        if ids.is_empty() {
            return Ok(found);
        }
        ids.extend(accepted_in(&subject.gaps_of_listing(Tolerated::All)?));
        ids.arrange();
        check(Tolerated::These(&ids))
    }

    /// Takes the accepted ones out of `findings` and of `tally`. `is_whole` says that all of the code was judged.
    pub(super) fn accept(
        &self,
        findings: &mut Vec<Finding>,
        tally: &mut Tally,
        is_whole: bool,
        baseline: &Baseline,
    ) -> Vec<Accepted> {
        let (mut accepted, mut unused) = (Vec::new(), baseline.clone());
        for mut finding in std::mem::take(findings) {
            match self.acceptance(&mut finding, &mut unused) {
                Some(by) => accepted.push(Accepted { finding, by }),
                None => findings.push(finding),
            }
        }
        if !accepted.is_empty() {
            let count = |kind| findings.iter().filter(|finding| finding.kind == kind).count() as u32;
            let (missing, possible) = (count(FindingKind::Missing), count(FindingKind::Possible));
            *tally =
                Tally { standing: Standing::of(missing, is_whole), missing, possible, accepted: accepted.len() as u32 };
        }
        accepted
    }

    fn acceptance(&self, finding: &mut Finding, unused: &mut Baseline) -> Option<Acceptance> {
        if finding.kind >= FindingKind::Unknown {
            return None;
        }
        // A comment in a macro's body speaks for every use, and one on a use for that use alone.
        let lines = [finding.line].into_iter().chain(finding.origin.uses.iter().map(|step| step.line));
        let commented = lines.filter_map(|line| self.clean_line(line)).find(|text| accepted_rules(text).is_some());
        match commented.as_deref().and_then(accepted_rules) {
            Some(rules) if rules.is_empty() || rules.contains(&finding.rule.as_str()) => {
                return Some(Acceptance::Comment);
            }
            Some(rules) => finding.notes.push(names_other_rules(&rules)),
            None => {}
        }
        (!unused.is_empty()).then(|| self.use_up(unused, finding)).flatten().map(|()| Acceptance::Baseline)
    }

    fn use_up(&self, unused: &mut Baseline, finding: &Finding) -> Option<()> {
        let left = unused.get_mut(&self.fingerprint(finding))?;
        *left = left.checked_sub(1)?;
        Some(())
    }
}

fn split_comment(line: &str) -> (&str, &str) {
    let start = [";", "//", "/*"].into_iter().filter_map(|mark| line.find(mark)).min();
    line.split_at(start.unwrap_or(line.len()))
}

/// The rules that the line's comment names. Whatever could be an id counts as one, so that a slip accepts nothing
/// rather than everything. The words after them are the user's reason.
fn accepted_rules(line: &str) -> Option<Vec<&str>> {
    let rest = split_comment(line).1.split_once(Acceptance::COMMENT)?.1.split("*/").next()?;
    let could_be_id = |word: &&str| word.trim_matches('-').contains(['-', '_']);
    let words = rest.split([' ', '\t', ',', ':']).filter(|word| !word.is_empty());
    (!rest.starts_with(char::is_alphanumeric)).then(|| words.take_while(could_be_id).collect())
}
