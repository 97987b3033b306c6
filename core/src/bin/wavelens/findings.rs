//! Findings as a compiler would print them.

use std::collections::BTreeMap;
use std::io::{self, Write};

use annotate_snippets::{Annotation, AnnotationKind, Level, Snippet};
use wavelens::count;
use wavelens::view::{Acceptance, Accepted, Finding, FindingGroup, FindingKind, Standing};

use crate::checked::Checked;
use crate::input::Input;
use crate::report;

/// How many harmless findings are printed for a shader, unless all are asked for.
const MOST_REMARKS: usize = 10;

pub fn write(checked: &Checked, all: bool, out: &mut dyn Write) -> io::Result<()> {
    let report = &checked.report;
    if report.depends_on_gpu() {
        return by_generation(checked, out);
    }
    let unshown = if all { write_all(checked, out).map(|()| 0)? } else { write_groups(checked, out)? };
    writeln!(out, "{}: {}.", heading(checked), report.tally.headline())?;
    write_omissions(checked, out)?;
    let accepted = (!report.accepted.is_empty()).then_some(("accepted", report.accepted.len()));
    let totals = report.totals().map(|(kind, count)| (kind.label(), count)).chain(accepted);
    let totals = totals.map(|(label, count)| format!("{count} {label}")).collect::<Vec<_>>().join(", ");
    let totals = if totals.is_empty() { "none".into() } else { totals };
    writeln!(
        out,
        "  {} on {}, wave{}. Waits and mitigations: {totals}.",
        count(report.instructions, "instruction"),
        report.gpu,
        report.wave
    )?;
    if unshown > 0 {
        writeln!(out, "  note: --all shows the other {unshown}.")?;
    }
    if !report.candidates.is_empty() {
        writeln!(out, "  note: The verdict is the same on every GPU that the text allows.")?;
    }
    report.caveats.iter().try_for_each(|caveat| writeln!(out, "  note: {caveat}"))
}

/// Returns how many findings were not printed in full.
fn write_groups(checked: &Checked, out: &mut dyn Write) -> io::Result<usize> {
    let findings = &checked.report.findings;
    let groups = FindingGroup::all(findings);
    let up_to = |kind| groups.partition_point(|group| findings[group.first()].kind <= kind);
    let shown = up_to(FindingKind::Unneeded).min(up_to(FindingKind::Possible) + MOST_REMARKS);
    for group in &groups[..shown] {
        writeln!(out, "{}\n", render(&findings[group.first()], group.others(findings), checked))?;
    }
    Ok(findings.len() - shown + checked.report.accepted.len())
}

fn write_all(checked: &Checked, out: &mut dyn Write) -> io::Result<()> {
    for finding in &checked.report.findings {
        writeln!(out, "{}\n", render(finding, None, checked))?;
    }
    for Accepted { finding: Finding { line, title, rule, .. }, by } in &checked.report.accepted {
        let by = if *by == Acceptance::Comment { "its comment" } else { "the baseline" };
        writeln!(out, "accepted by {by}: line {line}: {title} [{rule}]")?;
    }
    Ok(())
}

fn write_omissions(checked: &Checked, out: &mut dyn Write) -> io::Result<()> {
    checked.report.omissions.iter().try_for_each(|omission| writeln!(out, "  not checked: {}", omission.sentence))
}

fn heading(checked: &Checked) -> String {
    format!("{} ({})", checked.input.name, checked.name)
}

fn by_generation(checked: &Checked, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}: {}. The verdict depends on the GPU.", heading(checked), checked.report.tally.headline())?;
    write_omissions(checked, out)?;
    for check in &checked.report.candidates {
        let target = format!("{} (--gpu {})", check.generation, check.gpu);
        match (&check.gaps, check.tally.missing) {
            (Err(cause), _) => writeln!(out, "  {target:<26} not checked: {cause}")?,
            _ if check.tally.standing == Standing::Incomplete => writeln!(out, "  {target:<26} incomplete")?,
            (_, 0) => writeln!(out, "  {target:<26} nothing missing")?,
            (_, missing) => writeln!(out, "  {target:<26} {missing} missing")?,
        }
        for gap in check.gaps.iter().flatten().filter(|gap| gap.kind == FindingKind::Missing).take(MOST_REMARKS) {
            writeln!(out, "    line {}: {} [{}]", gap.line, gap.title, gap.rule)?;
        }
    }
    Ok(())
}

fn render(finding: &Finding, others: Option<String>, checked: &Checked) -> String {
    let level = match finding.kind {
        FindingKind::Missing => Level::ERROR,
        FindingKind::Possible => Level::WARNING,
        kind => Level::NOTE.with_name(kind.name()),
    };
    let mut labels = BTreeMap::from([(finding.line, Vec::new())]);
    finding.parts.iter().for_each(|part| labels.entry(part.line).or_default().push(part.label.to_string()));
    let mut labels: Vec<(u32, Vec<String>)> = labels.into_iter().collect();
    // The finding's own file comes first, since the heading names it.
    let file = |line: u32| checked.input.place(line).0;
    labels.sort_by_key(|&(line, _)| file(line) != file(finding.line));
    let snippets =
        labels.chunk_by(|a, b| file(a.0) == file(b.0)).map(|lines| snippet(lines, finding.line, checked.input));
    // The first note of a gap says in words what the labels already show, so it is left out.
    let notes = finding.notes.iter().skip(usize::from(finding.kind <= FindingKind::Differs));
    let help = finding.fix.iter().map(|fix| {
        let but = fix.side_effect.as_ref().map(|words| format!("\nBut {words}")).unwrap_or_default();
        Level::HELP.message(format!("{}: {}{but}", fix.caption(), fix.code.join("\n")))
    });
    let group = level
        .primary_title(finding.title.to_string())
        .id(&finding.rule)
        .elements(snippets)
        .elements(notes.map(|note| Level::NOTE.message(note.to_string())).chain(help))
        .elements(others.map(|others| Level::NOTE.message(others)));
    report::renderer(&io::stdout()).render(&[group])
}

/// One snippet, with the lines in between left blank, keeps the lines in order and the finding's `own` in the heading.
fn snippet(labels: &[(u32, Vec<String>)], own: u32, input: &Input) -> Snippet<'static, Annotation<'static>> {
    let first = labels[0].0;
    let (mut source, mut next, mut annotations) = (String::new(), first, Vec::new());
    for &(line, ref labels) in labels {
        match line - next {
            1 => source += &(report::source_line(input, next) + "\n"),
            gap => source += &"\n".repeat(gap as usize),
        }
        let text = report::source_line(input, line);
        let span = source.len() + text.len() - text.trim_start().len()..source.len() + text.len();
        let kind = if line == own { AnnotationKind::Primary } else { AnnotationKind::Context };
        annotations.push(kind.span(span).label((!labels.is_empty()).then(|| labels.join(", then "))));
        (source, next) = (source + &text + "\n", line + 1);
    }
    let (file, first) = input.place(first);
    Snippet::source(source).path(file).line_start(first as usize).annotations(annotations)
}
