//! Chooses among chips and releases by running the passes with each, and comparing with the compiler's own dumps.

use super::options::Options;
use super::pipeline::Plan;
use super::provenance::Provenance;
use super::session::Session;
use super::subject::{Comments, Subject};
use crate::compilers::Model;
use crate::error::Error;
use crate::target::Gpu;
use crate::text::Shader;
use crate::view::Agreement;

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub gpu: &'static Gpu,
    pub release: &'static Model,
}

pub(super) struct Trials {
    /// The candidates that did no worse than the others, in their order. The first is the choice.
    pub left: Vec<Candidate>,
    /// Whether the first was compared with the compiler's dumps, and gave every one of them.
    pub reproduces: bool,
}

/// How many passes gave another result than the compiler's, and how many gave the same.
#[derive(Clone, Copy, Default)]
struct Score {
    misses: usize,
    matches: usize,
    /// Whether the cycles differ from the printed ones. They can for lack of a fact, so this only breaks ties.
    is_mistimed: bool,
    /// The blocks whose earlier order was not recovered. Some never are, so this too only breaks ties.
    unrecovered: usize,
}

impl Score {
    fn faults(self) -> (usize, bool, usize) {
        (self.misses, self.is_mistimed, self.unrecovered)
    }
}

impl Trials {
    /// While the likeliest candidate matches, its relatives need no trial. Other generations do, since `check` must know
    /// whether they are still possible.
    pub fn run(mut left: Vec<Candidate>, mut unread: impl Iterator<Item = Shader>, comments: &Comments) -> Self {
        let (mut total, mut shaders, mut next) = (Score::default(), Vec::new(), 0);
        while left.len() > 1 {
            if next == shaders.len() {
                shaders.extend(unread.next());
            }
            let Some(shader) = shaders.get(next) else { break };
            let (leader, best) = (left[0], left[0].score(shader, comments));
            let is_rival = |other: &Candidate| {
                best.faults() > Score::default().faults() || other.gpu.generation != leader.gpu.generation
            };
            let others =
                left[1..].iter().map(|other| if is_rival(other) { other.score(shader, comments) } else { best });
            let scores: Vec<Score> = [best].into_iter().chain(others).collect();
            let least = scores.iter().map(|score| score.faults()).min().unwrap_or_default();
            let first = scores.iter().copied().find(|score| score.faults() == least).unwrap_or(best);
            let mut kept = scores.iter().map(|score| score.faults() == least);
            left.retain(|_| kept.next().unwrap_or(true));
            if best.faults() > least {
                // The new leader has not met the earlier shaders, which may still rule it out.
                (total, next) = (first, 0);
            } else {
                total.misses += best.misses;
                total.matches += best.matches;
                next += 1;
            }
        }
        Self { left, reproduces: total.matches > 0 && total.misses == 0 }
    }
}

impl Candidate {
    fn score(self, shader: &Shader, comments: &Comments) -> Score {
        let Ok(session) = self.run(shader, comments) else {
            return Score { misses: usize::from(u8::MAX), ..Score::default() };
        };
        let verdicts: Vec<_> = session.stages.iter().map(|stage| session.verdict(stage).result).collect();
        let count = |wanted| verdicts.iter().filter(|&&verdict| verdict == wanted).count();
        Score {
            misses: count(Agreement::Fails),
            matches: count(Agreement::Holds),
            is_mistimed: session.subject.contradicts_clk(),
            unrecovered: session.subject.recovery().map_or(0, |recovery| recovery.lowered.unrecovered_blocks().count()),
        }
    }

    fn run(self, shader: &Shader, comments: &Comments) -> Result<Session, Error> {
        let mut options = Options::default();
        options.set("gpu", self.gpu.name)?;
        options.set("compiler", self.release.id)?;
        let subject = Subject::new(shader.clone(), &options, comments, Provenance::UNKNOWN)?;
        Session::run(Subject { is_on_trial: true, ..subject }, &Plan { record: false, ..Plan::of(&[]) })
    }
}
