//! The table and the findings of `overview`, for a terminal.

use std::io::{self, Write};

use wavelens::view::{Profile, Time, TimeRow, TimeRowKind};
use wavelens::{percent, thousands};

use super::surveyed::Surveyed;
use crate::report::printable;

const HEADINGS: [&str; 12] =
    ["File", "Shader", "Name", "Stage", "Waves", "VGPRs", "SGPRs", "Cycles", "Work", "Stall", "Check", "Compiler"];
const NUMBERS: [usize; 7] = [1, 4, 5, 6, 7, 8, 9];

pub fn write(all: &[Surveyed], out: &mut dyn Write) -> io::Result<()> {
    let rows: Vec<_> = [HEADINGS.map(String::from)].into_iter().chain(all.iter().map(cells)).collect();
    let widths: Vec<_> =
        (0..HEADINGS.len()).filter_map(|at| rows.iter().map(|row| row[at].chars().count()).max()).collect();
    let is_one_file = all.iter().all(|shader| shader.places.main == all[0].places.main);
    for row in &rows {
        let padded = |(at, (cell, &width)): (usize, (&String, &usize))| {
            if NUMBERS.contains(&at) { format!("{cell:>width$}  ") } else { format!("{cell:width$}  ") }
        };
        let line: String = row.iter().zip(&widths).enumerate().skip(is_one_file.into()).map(padded).collect();
        writeln!(out, "{}", line.trim_end())?;
    }
    for shader in all {
        let Some(profile) = &shader.profile else { continue };
        if all.len() > 1 {
            writeln!(out, "\n{}, shader {}", shader.places.main, shader.number)?;
        }
        shader.places.write(out, false, &|out| write_profile(profile, &shader.time_map, out))?;
    }
    if all.iter().all(|shader| shader.profile.is_none()) {
        let marked = if all.iter().any(|it| it.row.is_illustration) {
            " Those with ~ are of an illustrative allocation."
        } else {
            ""
        };
        writeln!(
            out,
            "\nCycles are estimates for one wave, with loops counted.{marked} --shader N says what stands out in one."
        )?;
    }
    Ok(())
}

fn cells(Surveyed { places, number, summary, row, .. }: &Surveyed) -> [String; HEADINGS.len()] {
    let number_or_dash = |number: Option<u32>| number.map_or("–".into(), |number| number.to_string());
    let mark = if row.is_illustration { "~" } else { "" };
    let time = |part: fn(Time) -> u64| row.time.map_or("–".into(), |time| format!("{mark}{}", thousands(part(time))));
    [
        places.main.clone(),
        number.to_string(),
        printable(&summary.title),
        summary.stage.clone().unwrap_or("–".into()),
        number_or_dash(row.waves),
        number_or_dash(row.vgprs),
        number_or_dash(row.sgprs),
        time(Time::cycles),
        time(Time::work_cycles),
        time(Time::stall_cycles),
        row.check_in_short(),
        row.fidelity.in_short().into(),
    ]
}

fn write_profile(profile: &Profile, time_map: &[TimeRow], out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "\nWhat stands out")?;
    profile.caveat.iter().try_for_each(|caveat| writeln!(out, "       {caveat}"))?;
    for finding in &profile.findings {
        writeln!(out, "{:>5}  {}", percent(finding.share), finding.text)?;
        let decision =
            finding.decision.iter().map(|(at, rule)| format!("step {} of {} [{rule}]", at.step + 1, at.pass));
        let test = finding.experiment.iter().map(|it| format!("test it with `compare --set {}={}`", it.key, it.value));
        let leads: Vec<_> =
            finding.line.map(|line| format!("line {line}")).into_iter().chain(finding.source.clone()).collect();
        let leads: Vec<_> = leads.into_iter().chain(decision).chain(test).collect();
        writeln!(out, "       {}", leads.join(" · "))?;
    }
    writeln!(out, "       {}", profile.remainder)?;
    if let Some(residence) = &profile.residence {
        writeln!(out, "\nWhy {}\n       {}", wavelens::count(residence.waves, "wave"), residence.text)?;
        residence.peak.iter().try_for_each(|peak| writeln!(out, "       {}", peak.text))?;
    }
    if !time_map.is_empty() {
        writeln!(out, "\nWhere the time goes")?;
    }
    for TimeRow { depth, kind, title, detail, share, .. } in time_map {
        let more = match kind {
            TimeRowKind::Block { bound, .. } => format!(" · {bound}"),
            TimeRowKind::Loop { trips, is_users: true, .. } => format!(" · {trips} trips, as set"),
            TimeRowKind::Loop { entry, trips, .. } => {
                format!(" · {trips} trips, a guess that `trips.{entry}=N` replaces")
            }
            TimeRowKind::Run | TimeRowKind::Branch => String::new(),
        };
        writeln!(out, "{:>5}  {}{title}: {detail}{more}", percent(*share), "  ".repeat(*depth as usize))?;
    }
    profile.notes.iter().try_for_each(|note| writeln!(out, "\nNote: {note}"))
}
