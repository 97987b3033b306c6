//! The command `diff`.

use std::io::{self, Write};
use std::path::Path;

use serde_json::{Value, json};
use wavelens::view::{Bond, Outline, PairListing, Parting, Quoted, ShaderPair, TextDiff, Totals};
use wavelens::{Document, Options, count};

use super::{listing, totals};
use crate::arguments::{DiffArguments, Format, Shared};
use crate::failure::{Failure, Status};
use crate::input::Input;
use crate::report::{self, Progress, printable};

const SIDES: [&str; 2] = ["before", "after"];

struct Report<'a> {
    inputs: &'a [Input; 2],
    outlines: [Vec<Outline>; 2],
    diff: TextDiff,
    listing: Option<PairListing>,
}

pub fn files(arguments: &DiffArguments, shared: &Shared, out: &mut dyn Write) -> Result<Status, Failure> {
    if [&arguments.before, &arguments.after].iter().all(|path| *path == Path::new("-")) {
        return Err(Failure::Usage("only one of the two texts can come from standard input".into()));
    }
    let options = shared.options()?;
    if let Some(switch) = wavelens::settings().iter().find(|it| it.pass.is_some() && options.get(&it.key).is_some()) {
        let key = &switch.key;
        return Err(Failure::Usage(format!(
            "diff runs no pass, so the switch {key} would do nothing; compare tries one"
        )));
    }
    let inputs = [Input::read(&arguments.before, shared)?, Input::read(&arguments.after, shared)?];
    let mut progress = Progress::new();
    let outlines = inputs.each_ref().map(|input| outlines(input, &options, &mut progress));
    let mut diff = Document::diff([&outlines[0], &outlines[1]]);
    let listed = chosen_pair(arguments, shared, &inputs, &diff)?.map(|(shaders, bond)| {
        let listing = Document::list_pair([&inputs[0].document, &inputs[1].document], shaders, bond, &options);
        listing.map_err(|error| Failure::Usage(error.to_string()))
    });
    let listing = listed.transpose()?;
    if let Some(listing) = listing.as_ref().filter(|_| shared.shader.or(arguments.with).is_some()) {
        (diff.pairs, diff.unpaired) = (vec![listing.pair.clone()], Default::default());
    }

    let totals = Totals::of(diff.pairs.iter().map(|pair| &pair.change));
    totals.notes.iter().for_each(|note| report::message("note", note));
    let complain = |problem: &String, _: &mut dyn Write| {
        report::message("error", problem);
        Ok(())
    };
    totals::write_some(&diff.problems, arguments.all, "unreadable", &mut io::stderr(), complain)?;
    let status = if diff.problems.is_empty() { Status::Fine } else { Status::NoAnswer };
    let report = Report { inputs: &inputs, outlines, diff, listing };
    match shared.format {
        Format::Text => report.write_text(&totals, arguments.all, out)?,
        Format::Json | Format::Sarif => writeln!(out, "{}", report.to_json(&totals))?,
    }
    Ok(status)
}

fn outlines(input: &Input, options: &Options, progress: &mut Progress) -> Vec<Outline> {
    let total = input.document.shader_count();
    let outline = |(shader, summary)| {
        progress.show(format_args!("{}, shader {} of {total}", input.name, shader + 1));
        input.document.outline(shader, summary, options)
    };
    input.document.shaders().into_iter().enumerate().map(outline).collect()
}

/// The pair whose listings are printed: the one that was asked for, or else the only one that differs.
fn chosen_pair(
    arguments: &DiffArguments,
    shared: &Shared,
    inputs: &[Input; 2],
    diff: &TextDiff,
) -> Result<Option<([usize; 2], Bond)>, Failure> {
    let found = |pair: &ShaderPair| (pair.shaders.map(|shader| shader as usize), pair.bond);
    if shared.shader.or(arguments.with).is_none() {
        let mut differing = diff.pairs.iter().filter(|pair| pair.parting.is_some());
        return Ok(differing.next().filter(|_| differing.next().is_none()).map(found));
    }
    let numbers = [shared.shader, arguments.with].map(|number| number.map_or(1, |number| number.get()));
    for (input, number) in inputs.iter().zip(numbers) {
        let total = input.document.shader_count();
        if number > total {
            return Err(input.failure(format_args!("there is no shader {number}; the text has {total}")));
        }
    }
    if arguments.with.is_some() {
        return Ok(Some((numbers.map(|number| number - 1), Bond::User)));
    }
    let (number, other) = (numbers[0], &inputs[1].name);
    let lonely = || inputs[0].failure(format_args!("shader {number} has no partner in {other}; --with N names one"));
    diff.pairs
        .iter()
        .find(|pair| pair.shaders[0] as usize + 1 == number)
        .map(|pair| Some(found(pair)))
        .ok_or_else(lonely)
}

impl Report<'_> {
    /// `shader 3 (blur)`.
    fn name(&self, side: usize, shader: u32) -> String {
        format!("shader {} ({})", shader + 1, printable(&self.diff.titles[side][shader as usize]))
    }

    fn unpaired(&self) -> Vec<(usize, u32)> {
        [0, 1].into_iter().flat_map(|side| self.diff.unpaired[side].iter().map(move |&shader| (side, shader))).collect()
    }

    fn write_text(&self, totals: &Totals, all: bool, out: &mut dyn Write) -> io::Result<()> {
        write!(out, "{totals}")?;
        let affected: Vec<_> = self.diff.pairs.iter().filter(|pair| pair.change.is_affected()).collect();
        totals::write_some(&affected, all, "affected", out, |pair, out| self.write_pair(pair, out))?;
        match &self.listing {
            Some(listed) if listed.pair.parting.is_some() || all => listing::write(listed, all, out)?,
            None if affected.iter().any(|pair| pair.parting.is_some()) => {
                writeln!(out, "\n--shader N shows a shader of {} beside its partner.", self.inputs[0].name)?;
            }
            _ => {}
        }
        let unpaired = self.unpaired();
        if !unpaired.is_empty() {
            let [gone, added] = self.diff.unpaired.each_ref().map(Vec::len);
            writeln!(out, "\nUnpaired, and not in the totals: {} before, and {added} after.", count(gone, "shader"))?;
        }
        totals::write_some(&unpaired, all, "unpaired", out, |&(side, shader), out| {
            writeln!(out, "  only {}: {}, {}", SIDES[side], self.inputs[side].name, self.name(side, shader))
        })?;
        if self.diff.pairs.is_empty() {
            writeln!(out, "\nNo two are alike. --shader N --with M compares two all the same.")?;
        }
        Ok(())
    }

    fn write_pair(&self, pair: &ShaderPair, out: &mut dyn Write) -> io::Result<()> {
        let [before, after] = [0, 1].map(|side| self.name(side, pair.shaders[side]));
        writeln!(out, "\n{before} -> {after}, {}: {}", pair.how_paired(), pair.change.summary())?;
        totals::write_figures(&pair.change, out)?;
        let Some(Parting { kind, sides, .. }) = &pair.parting else { return Ok(()) };
        writeln!(out, "  {kind}:")?;
        for (input, quoted) in self.inputs.iter().zip(sides) {
            match quoted {
                Some(Quoted { line: Some(line), text }) => {
                    let (file, line) = input.place(*line);
                    writeln!(out, "    {file}:{line}: {}", printable(text))?;
                }
                Some(Quoted { text, .. }) => writeln!(out, "    {}: {}", input.name, printable(text))?,
                None => writeln!(out, "    {}: nothing", input.name)?,
            }
        }
        Ok(())
    }

    fn to_json(&self, totals: &Totals) -> Value {
        let place = |side: usize, shader: u32| {
            let name = &self.outlines[side][shader as usize].summary.name;
            json!({ "file": self.inputs[side].name, "shader": shader + 1, "name": name })
        };
        let shader = |pair: &ShaderPair| {
            let parting = |Parting { kind, sides, .. }: &Parting| json!({ "pass": null, "kind": kind, "before": sides[0], "after": sides[1] });
            let (before, partings) = (pair.shaders[0] as usize, pair.parting.iter().map(parting).collect());
            let name = &self.outlines[0][before].summary.name;
            let mut entry = totals::shader_json(&self.inputs[0].name, before + 1, name, &pair.change, partings);
            entry["partner"] = place(1, pair.shaders[1]);
            entry["paired_by"] = json!(pair.bond);
            entry["likeness"] = json!(f64::from(pair.likeness) / 100.0);
            if let Some(listed) = self.listing.as_ref().filter(|listed| listed.pair.shaders == pair.shaders) {
                entry["listing"] = listing::to_json(listed);
            }
            entry
        };
        let lonely = |(side, shader)| {
            let mut entry = place(side, shader);
            entry["side"] = SIDES[side].into();
            entry
        };
        let mut report = totals::report_json(totals, self.diff.pairs.iter().map(shader).collect());
        report["unpaired"] = self.unpaired().into_iter().map(lonely).collect();
        report
    }
}
