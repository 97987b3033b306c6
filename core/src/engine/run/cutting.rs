//! One shader of a text as a text of its own, which reads just as it did there.

use super::document::Document;
use super::options::{Options, split_shader};
use super::subject::Subject;
use super::whole_log;
use crate::error::Error;
use crate::ir::{Block, Program};
use crate::text::{Line, Paste};

pub(crate) struct Cutting {
    pub text: String,
    /// Its index in `text`. A function comes with those that it branches to, or that the same use of a macro makes.
    pub shader: usize,
    /// For each line of `text`, its number in the whole. A line that was added has 0.
    pub numbers: Vec<u32>,
}

impl Cutting {
    /// The number here of a line of the whole text.
    pub fn line(&self, number: u32) -> Option<u32> {
        self.numbers.iter().position(|&own| own == number).map(|index| index as u32 + 1)
    }

    /// An option may name a block, and a block without a label is named after its line.
    pub fn renumbered(&self, key: String) -> String {
        let renumber = |mark: &str| {
            let (head, rest) = key.split_once(mark)?;
            let (number, tail) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
            Some(format!("{head}{mark}{}{tail}", self.line(number.parse().ok()?)?))
        };
        renumber(".Lline").or_else(|| renumber("block at line ")).unwrap_or(key)
    }
}

impl Document {
    /// `None` if the shader would not read the same without the rest, as when the macros of one function count those
    /// of another.
    pub(crate) fn cut_out(&self, shader: usize, options: &Options, is_lean: bool) -> Result<Option<Cutting>, Error> {
        let (whole, summary) = (self.subject(shader, options)?, self.summary_of(shader)?);
        let mut cutting = self.cut(shader, is_lean, 0)?;
        let Ok(alone) = Self::read_for(cutting.text.clone(), options) else { return Ok(None) };
        let (line, others) = (cutting.line(summary.line), alone.shaders());
        let place = others.iter().position(|other| Some(other.line) == line && other.own_name == summary.own_name);
        let Some(place) = place.or((others.len() == 1).then_some(0)) else { return Ok(None) };
        if place > 0 {
            cutting = self.cut(shader, is_lean, place)?;
        }
        Ok(alone.subject(place, options).is_ok_and(|alone| reads_alike(&whole, &alone)).then_some(cutting))
    }

    /// `place` is the index that the shader will have.
    fn cut(&self, shader: usize, is_lean: bool, place: usize) -> Result<Cutting, Error> {
        let (paste, entry) = self.entry(shader)?;
        let mut cutting = Cutting { text: String::new(), shader: place, numbers: Vec::new() };
        let mut add = |number: u32, indent: u32, text: &str| {
            cutting.text.extend(std::iter::repeat_n(if indent == 1 { '\t' } else { ' ' }, indent as usize));
            cutting.text.extend([text, "\n"]);
            cutting.numbers.push(number);
        };
        let mut kept = entry.needed_lines(paste, is_lean);
        if entry.function.is_none() || entry.is_drivers() {
            whole_log::note(&self.provenance(shader)?).into_iter().for_each(|note| add(0, 0, &note));
        }
        // A function that is no kernel goes by the descriptor of one that is.
        let wave = entry.function.as_ref().and_then(|source| source.function().wave());
        if let Some(wave) = wave.filter(|wave| !kept[wave.line as usize - 1]) {
            add(0, 0, &format!("; wave: {}", wave.value.lanes()));
        }
        for line in paste.starting_with(";#") {
            if self.sets_option(line) {
                add(line.number, 0, &for_one_shader(line.text, shader, place));
            }
            if self.sets_option(line) || whole_log::is_note(line.text) {
                kept.remove(line.number as usize - 1);
            }
        }
        entry.loose_caption(paste).into_iter().for_each(|caption| add(0, 0, &format!("{caption}:")));
        let lines = || kept.ones().map(|index| paste.line(index));
        // A log's prefix counts as indentation.
        let margin = lines().filter(|line| !line.text.is_empty()).map(|line| line.offset).min().unwrap_or(0);
        let mut previous = None;
        for line in lines() {
            if entry.function.is_none() && previous.is_some_and(|previous| starts_part(paste, previous, line)) {
                add(0, 0, "");
            }
            add(line.number, if line.text.is_empty() { 0 } else { line.offset - margin }, line.text);
            previous = Some(line);
        }
        Ok(cutting)
    }
}

/// Whether a blank line that stood before `line` was left out.
fn starts_part(paste: &Paste, previous: Line, line: Line) -> bool {
    line.number > previous.number + 1 && paste.line(line.number as usize - 2).text.is_empty()
}

/// An option whose key ends in `@N` is for shader N alone. Returns its key in a text where `shader` has the index `place`.
pub(crate) fn key_in_cutting(key: &str, shader: usize, place: usize) -> Option<String> {
    match split_shader(key) {
        Some((_, number)) if number != shader + 1 => None,
        Some((stem, _)) if place == 0 => Some(stem.into()),
        Some((stem, _)) => Some(format!("{stem}@{}", place + 1)),
        _ => Some(key.into()),
    }
}

/// In a comment the suffix stays, since it is what lets the option win over one for all shaders.
fn for_one_shader(comment: &str, shader: usize, place: usize) -> String {
    let word = |word: &str| {
        let Some((stem, rest)) = word.split_once('@') else { return Some(word.to_string()) };
        let (number, value) = rest.split_at(rest.find('=').unwrap_or(rest.len()));
        (number.parse() == Ok(shader + 1)).then(|| format!("{stem}@{}{value}", place + 1))
    };
    comment.split([' ', ',']).filter_map(word).collect::<Vec<_>>().join(" ")
}

/// Whether the passes are given the same. Lines are numbered anew, so they and the labels made of them do not count.
fn reads_alike(whole: &Subject, alone: &Subject) -> bool {
    let same_block =
        |(a, b): (&Block, &Block)| Block { label: None, ..a.clone() } == Block { label: None, ..b.clone() };
    let same_program = |(a, b): (&Program, &Program)| {
        (a.phase, a.id_count(), a.blocks.len()) == (b.phase, b.id_count(), b.blocks.len())
            && a.blocks.iter().zip(&b.blocks).all(same_block)
            && a.instrs().zip(b.instrs()).all(|((_, a), (_, b))| a.same_as(b) && a.source == b.source)
    };
    let unjudged = |subject: &Subject| subject.shader.diagnostics.iter().filter(|it| it.unjudged.is_some()).count();
    let programs = [whole, alone].map(|subject| subject.shader.programs.iter().chain(&subject.shader.scheduled_mir));
    let [ours, theirs] = programs;
    whole.target == alone.target
        && whole.generations == alone.generations
        && whole.facts.iter().zip(&alone.facts).all(|(a, b)| (&a.value, a.source) == (&b.value, b.source))
        && unjudged(whole) == unjudged(alone)
        && ours.clone().count() == theirs.clone().count()
        && ours.zip(theirs).all(same_program)
}
