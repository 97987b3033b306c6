//! Sets aside the findings that the user knows of: by a comment on the line, or in a baseline.

use rustc_hash::FxHashMap;

use crate::engine::run::Document;
use crate::explain::check::names_other_rules;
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
        if unused.is_empty() {
            return None;
        }
        let left = unused.get_mut(&self.fingerprint(finding))?;
        *left = left.checked_sub(1)?;
        Some(Acceptance::Baseline)
    }
}

fn split_comment(line: &str) -> (&str, &str) {
    let start = [";", "//"].into_iter().filter_map(|mark| line.find(mark)).min();
    line.split_at(start.unwrap_or(line.len()))
}

/// The rules that the line's comment names. Whatever could be an id counts as one, so that a slip accepts nothing
/// rather than everything. The words after them are the user's reason.
fn accepted_rules(line: &str) -> Option<Vec<&str>> {
    let rest = split_comment(line).1.split_once(Acceptance::COMMENT)?.1;
    let could_be_id = |word: &&str| word.trim_matches('-').contains(['-', '_']);
    let words = rest.split([' ', '\t', ',', ':']).filter(|word| !word.is_empty());
    (!rest.starts_with(char::is_alphanumeric)).then(|| words.take_while(could_be_id).collect())
}
