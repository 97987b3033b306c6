//! Like findings, which are shown as one.

use rustc_hash::FxHashMap;

use super::{Finding, FindingKind};
use crate::sorting::Arrange;

/// Fewer than this are easier to read one by one.
const SMALLEST_GROUP: usize = 4;
const MOST_LINES_NAMED: usize = 8;

/// Places in a list of findings, in order. There is at least one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FindingGroup(pub Vec<usize>);

impl FindingGroup {
    /// Each finding is in one group, and the groups are in the order of their first members.
    pub fn all(findings: &[Finding]) -> Vec<Self> {
        let (mut groups, mut places) = (Vec::<Self>::new(), FxHashMap::<String, usize>::default());
        for (index, finding) in findings.iter().enumerate() {
            let place = *places.entry(likeness(finding)).or_insert(groups.len());
            groups.resize(groups.len().max(place + 1), Self(Vec::new()));
            groups[place].0.push(index);
        }
        let mut shown = Vec::new();
        for group in groups {
            // What is only possible has one answer for the whole kernel, such as that its buffers never overlap.
            if group.0.len() >= SMALLEST_GROUP || findings[group.first()].kind == FindingKind::Possible {
                shown.push(group);
            } else {
                shown.extend(group.0.into_iter().map(|only| Self(vec![only])));
            }
        }
        shown.arrange_by_key(Self::first);
        shown
    }

    pub fn first(&self) -> usize {
        self.0[0]
    }

    /// "3 more like this, on lines 7, 9 and 12."
    pub fn others(&self, findings: &[Finding]) -> Option<String> {
        let mut lines: Vec<String> = self.0[1..].iter().map(|&index| findings[index].line.to_string()).collect();
        lines.dedup();
        if lines.len() > MOST_LINES_NAMED {
            let unnamed = lines.split_off(MOST_LINES_NAMED - 1).len();
            lines.push(format!("{unnamed} others"));
        }
        let place = match lines.split_last()? {
            (only, []) => format!("line {only}"),
            (last, before) => format!("lines {} and {last}", before.join(", ")),
        };
        Some(format!("{} more like this, on {place}.", self.0.len() - 1))
    }
}

/// Each fault needs a fix of its own, so only those that read the same are alike.
fn likeness(finding: &Finding) -> String {
    let title = if finding.kind == FindingKind::Missing { finding.title.to_string() } else { String::new() };
    format!("{} {} {title}", finding.kind.name(), finding.rule)
}
