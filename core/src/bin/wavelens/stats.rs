//! The command `stats`.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::Value;
use wavelens::view::{Column, Metric, Reading, Statistics};
use wavelens::{Diagnostic, JSON_VERSION, Pass, Plan, Session};

use crate::arguments::{FileAndPasses, Format, Shared};
use crate::failure::{Failure, Status};
use crate::input::Input;
use crate::report;

/// The JSON has these even where the program does not, as `null`.
const PROMISED: [Metric; 4] = [Metric::Latency, Metric::InverseThroughput, Metric::VmemClauses, Metric::SmemClauses];

pub fn show(target: &FileAndPasses, shared: &Shared, out: &mut dyn Write) -> Result<Status, Failure> {
    let options = shared.options_keeping(&target.passes)?;
    let plan = Plan { passes: Some(target.passes.clone()), record: false, ..Plan::of(&[]) };
    let (session, status) = Input::read(&target.file, shared)?.run(&plan, &options, shared)?;
    let statistics = session.statistics();
    statistics.notes.iter().for_each(|note| report::message("note", note));
    match shared.format {
        Format::Text => write_table(&statistics, out)?,
        Format::Json | Format::Sarif => write_json(&session, &statistics, out)?,
    }
    // The process ends here, and freeing every instruction first would be a tenth of its time.
    std::mem::forget(session);
    Ok(status)
}

fn write_table(statistics: &Statistics, out: &mut dyn Write) -> io::Result<()> {
    let metrics = Metric::among(&statistics.columns);
    let label_width = metrics.iter().map(|metric| metric.label().len()).max().unwrap_or(0);
    let mut write_row = |label: &str, cell: &dyn Fn(&Column) -> String| {
        write!(out, "{label:label_width$}")?;
        for column in &statistics.columns {
            write!(out, "  {:>width$}", cell(column), width = column.title.len().max(8))?;
        }
        writeln!(out)
    };
    write_row("", &|column| column.title.clone())?;
    metrics.into_iter().try_for_each(|metric| {
        write_row(metric.label(), &|column| column.reading(metric).map_or_else(|| "-".into(), ToString::to_string))
    })
}

#[derive(Serialize)]
struct Report<'a> {
    version: u32,
    /// Of the last column.
    #[serde(flatten)]
    figures: BTreeMap<Metric, Value>,
    clk: Option<Vec<u32>>,
    columns: Vec<ColumnReport<'a>>,
    notes: Vec<String>,
    diagnostics: &'a [Diagnostic],
}

#[derive(Serialize)]
struct ColumnReport<'a> {
    title: &'a str,
    pass: Option<Pass>,
    #[serde(flatten)]
    figures: BTreeMap<Metric, Value>,
}

fn write_json(session: &Session, statistics: &Statistics, out: &mut dyn Write) -> io::Result<()> {
    let columns = statistics.columns.iter();
    let columns =
        columns.map(|column| ColumnReport { title: &column.title, pass: column.pass, figures: by_name(column) });
    let report = Report {
        version: JSON_VERSION,
        figures: statistics.columns.last().map(by_name).unwrap_or_default(),
        clk: session.clk(),
        columns: columns.collect(),
        notes: statistics.notes.iter().map(ToString::to_string).collect(),
        diagnostics: session.diagnostics(),
    };
    serde_json::to_writer(&mut *out, &report)?;
    writeln!(out)
}

fn by_name(column: &Column) -> BTreeMap<Metric, Value> {
    let present = column.figures.iter().map(|figure| match &figure.reading {
        Reading::Number(number) => (figure.metric, Value::from(*number)),
        Reading::Words(words) => (figure.metric, Value::from(words.as_str())),
    });
    PROMISED.into_iter().map(|metric| (metric, Value::Null)).chain(present).collect()
}
