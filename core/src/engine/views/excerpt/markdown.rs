//! A shader, a decision or a finding as Markdown, for a tracker or a chat.

use super::marks::{block, code, plain, prose};
use crate::engine::run::{Document, Session};
use crate::error::Error;
use crate::ir::InstrId;
use crate::saved::Bookmark;
use crate::sorting::Arrange;
use crate::text::print;
use crate::view::{Brief, Extent, Metric, Position, Prose, Source, Topic};

const MOST_ROWS: usize = 40;
/// Up to this many rows between two that matter are shown rather than left out.
const MOST_BRIDGED: usize = 3;
/// GitHub takes 65,536 characters in a comment.
const MOST_CHARACTERS: usize = 65_000;

impl Document {
    /// `brief` is of the shader of `place`, and `link` is the address that opens that place. Returns too whether there
    /// was room for the link.
    #[doc(hidden)]
    #[inline(never)]
    pub fn markdown(
        &self,
        place: &Bookmark,
        brief: Brief,
        link: Option<(&str, Extent)>,
    ) -> Result<(String, bool), Error> {
        let Brief { heading, target, body, quoted, names_lines } = brief;
        let (count, name) = (self.shader_count(), code(&place.name));
        let shader = (place.shader as usize).min(count - 1);
        let summary = self.summary_of(shader)?;
        let mut about = vec![if count > 1 || summary.hash.is_some() || summary.own_name.is_some() {
            code(&summary.title)
        } else {
            name.clone()
        }];
        about.extend(summary.stage.map(|stage| format!("{stage} shader")));
        about.extend(target);
        let mut parts = vec![format!("### {heading}"), about.join(" · ")];
        parts.extend(body.into_iter().chain([self.quoted(&quoted)]).filter(|part| !part.is_empty()));

        let length: usize = parts.iter().map(String::len).sum();
        let link = link.filter(|(link, _)| length + link.len() <= MOST_CHARACTERS);
        let mut foot = Vec::new();
        foot.extend(link.map(|(link, _)| format!("[Open it in Wavelens](<{}>).", link.replace(['<', '>', '\\'], ""))));
        foot.extend((count > 1).then(|| format!("It is shader {} of {count} in {name}.", shader + 1)));
        if names_lines {
            foot.push(format!("Line numbers are those of {}.", if count > 1 { "that text" } else { &name }));
            let is_cut = link.is_some_and(|(_, extent)| extent != Extent::Whole);
            foot.extend(is_cut.then(|| "The link holds only a part, and numbers its lines anew.".into()));
        }
        parts.extend((!foot.is_empty()).then(|| foot.join(" ")));
        Ok((parts.join("\n\n") + "\n", link.is_some()))
    }

    fn quoted(&self, lines: &[u32]) -> String {
        let row = |line: usize| Some((Some(line as u32), self.clean_line(line as u32)?.trim().into(), String::new()));
        rows_in_markdown(lines.iter().map(|&line| line as usize).collect(), &row)
    }
}

impl Session {
    #[doc(hidden)]
    #[inline(never)]
    pub fn brief(&self, topic: &Topic) -> Brief {
        let ((heading, body), quoted) = match topic {
            Topic::Shader => (("A shader's figures".into(), vec![self.figures_in_markdown()]), Vec::new()),
            Topic::Step(at) => (self.step_in_markdown(*at), Vec::new()),
            Topic::Finding { heading, text, lines } => ((plain(heading), vec![prose(text)]), lines.clone()),
        };
        Brief { heading, target: self.target_in_markdown(), body, quoted, names_lines: *topic != Topic::Shader }
    }

    /// The GPU, the wave size, the compiler, and whatever else the user has set.
    fn target_in_markdown(&self) -> Vec<String> {
        let mut words = Vec::new();
        for fact in &self.subject.facts {
            let word = match &*fact.key {
                "gpu" => plain(&fact.value),
                "wave" => format!("wave{}", fact.value),
                "compiler" if !self.subject.is_mir() => self.subject.release.name.into(),
                key if fact.source == Source::User => code(&format!("{key}={}", fact.value)),
                _ => continue,
            };
            words.push(if fact.source == Source::Guess { word + " (a guess)" } else { word });
        }
        words.extend(self.subject.options.trips().map(|(entry, trips)| format!("{trips} trips at {}", code(entry))));
        words
    }

    fn figures_in_markdown(&self) -> String {
        const SHOWN: [Metric; 7] = {
            use Metric::*;
            [Instructions, Latency, Waves, VgprDemand, SgprDemand, Vgprs, Sgprs]
        };
        let listing = self.subject.listing();
        let given = self.subject.shader.programs.last().filter(|_| self.lacks_final_code());
        let figures = self.subject.figures(listing.or(given).unwrap_or(self.result()), listing.is_some());
        let row = |metric: Metric| {
            let figure = figures.iter().find(|figure| figure.metric == metric)?;
            let unit = if metric == Metric::Latency { " cycles, estimated" } else { "" };
            Some(format!("- {}: {}{unit}", metric.label(), figure.reading))
        };
        SHOWN.into_iter().filter_map(row).collect::<Vec<_>>().join("\n")
    }

    fn step_in_markdown(&self, at: Position) -> (String, Vec<String>) {
        let Some((stage, step)) = self.stage(at.pass).zip(self.step(at)) else {
            return (format!("{}: no decisions", at.pass.title()), vec![self.figures_in_markdown()]);
        };
        let (place, rows) = stage.program_at(at.step as usize, |program| {
            let order: Vec<InstrId> = program.instrs().map(|(id, _)| id).collect();
            let wanted = step.involved().into_iter().filter_map(|id| order.iter().position(|&other| other == id));
            let row = |index: usize| {
                let instr = &program[*order.get(index)?];
                let mark = step.evidence.marks.iter().find(|mark| mark.instr == order[index]);
                let label = mark.map(|mark| mark.label.clone()).filter(|label| !label.is_empty());
                let notes: Vec<_> = label.into_iter().chain(instr.source_line().map(ToString::to_string)).collect();
                Some((instr.line, print::compact(program, instr), notes.join(", ")))
            };
            (program[step.block].name(), rows_in_markdown(wanted.collect(), &row))
        });
        let (title, number, steps) = (at.pass.title(), at.step + 1, stage.step_count());
        let heading = plain(&format!("{title}, step {number} of {steps}, in {place}: {}", step.headline.badge));
        let words: [&Prose; 3] = [&step.headline.sentence, &step.evidence.warning, &step.evidence.detail];
        let rule = format!("Rule: {}", code(&step.rule));
        (heading, words.into_iter().map(prose).chain([rows, rule]).collect())
    }
}

/// A line of the text if it has one, the code, and a remark.
type Row = (Option<u32>, String, String);

/// The rows with these indices, in order, and those of any short stretch between them.
fn rows_in_markdown(mut wanted: Vec<usize>, row: &dyn Fn(usize) -> Option<Row>) -> String {
    wanted.truncate(MOST_ROWS);
    wanted.retain(|&index| row(index).is_some());
    wanted.arrange();
    wanted.dedup();
    let mut rows: Vec<Row> = Vec::new();
    let mut next = None;
    for index in wanted {
        match next {
            Some(next) if index - next <= MOST_BRIDGED => rows.extend((next..index).filter_map(row)),
            Some(next) => rows.push((None, format!("... {} more", index - next), String::new())),
            None => {}
        }
        rows.extend(row(index));
        next = Some(index + 1);
    }
    let width = rows.iter().filter_map(|row| row.0).max().map_or(0, |line| line.to_string().len());
    let printed = rows.iter().map(|(line, text, remark)| {
        let (line, mark) = (line.map(|line| line.to_string()), if remark.is_empty() { "" } else { "  <-- " });
        format!("{:>width$}  {text}{mark}{remark}\n", line.unwrap_or_default())
    });
    if rows.is_empty() { String::new() } else { block(&printed.collect::<String>()) }
}
