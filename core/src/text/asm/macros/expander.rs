//! Carries out the directives of the macro language.

use std::rc::Rc;
use std::sync::Arc;

use compact_str::CompactString;
use rustc_hash::FxHashMap;

use super::Outcome;
use super::arguments::{self, Parameter};
use super::bindings::Bindings;
use super::body::{Frame, Kept, Rounds};
use super::conditions::Conditions;
use super::recording::{Purpose, Recording};
use super::step::{Next, Step};
use crate::ir::{Expansion, ExpansionKind};
use crate::limits;
use crate::text::Line;
use crate::text::asm::expression::{Symbols, is_symbol, split_name};
use crate::text::asm::files::{self, Files};
use crate::text::asm::mnemonic::lower_case;

struct Macro {
    parameters: Rc<[Parameter]>,
    /// `None` if it was defined where the assembler may or may not read.
    body: Option<Rc<[Kept]>>,
    uses: u32,
}

#[derive(Default)]
pub(in crate::text::asm) struct Expander {
    pub outcome: Outcome,
    /// How many of the C preprocessor's conditions, and of loops whose rounds are unknown, are open.
    pub unsure_stretches: usize,
    /// Whether the text draws on another that is not there.
    pub lacks_text: bool,
    /// The work done on arguments since it was last paid for, in bytes. It may be much, though nothing comes of it.
    pub unpaid: usize,
    /// How many macros and parameters have been defined.
    pub names: usize,
    files: Files,
    /// The lines of each of `files`.
    texts: Vec<Rc<[Kept]>>,
    macros: FxHashMap<CompactString, Macro>,
    frames: Vec<Frame>,
    conditions: Conditions,
    recording: Option<Recording>,
    is_alternate: bool,
    uses: u32,
}

impl Expander {
    /// `lines` are those from the first included file on.
    pub fn new(lines: &mut dyn Iterator<Item = Line>) -> Self {
        let (mut files, mut texts) = (Files::default(), Vec::<Vec<Kept>>::new());
        for line in lines {
            if files.take(line) {
                texts.push(Vec::new());
            } else if let Some(text) = texts.last_mut().filter(|_| !line.text.is_empty()) {
                text.push(Kept::new(line));
            }
        }
        Self { files, texts: texts.into_iter().map(Rc::from).collect(), ..Self::default() }
    }

    /// What the current line lies in.
    pub fn expansion(&self) -> Option<Arc<Expansion>> {
        self.frames.last()?.expansion.clone()
    }

    pub fn is_expanding(&self) -> bool {
        !self.frames.is_empty()
    }

    pub fn is_recording(&self) -> bool {
        self.recording.is_some()
    }

    pub fn is_skipping(&self) -> bool {
        self.conditions.is_skipping()
    }

    /// Whether the assembler surely reads the current line.
    pub fn is_sure(&self) -> bool {
        self.unsure_stretches == 0 && !self.conditions.is_in_undecided_arm()
    }

    pub fn starts_with_macro(&self, code: &str) -> bool {
        !self.macros.is_empty() && self.macros.contains_key(split_name(code).0)
    }

    /// Notes that a line is assembled, rather than skipped or kept for later.
    pub fn count(&mut self, line: u32) {
        if self.is_expanding() {
            Arc::make_mut(&mut self.outcome.body_lines).entry(line).or_default().copies += 1;
        }
    }

    /// The next line of the open bodies. `None` once the text itself goes on.
    pub fn next(&mut self) -> Option<Next> {
        let depth = self.frames.len();
        let frame = self.frames.last_mut()?;
        let Some(line) = frame.lines.get(frame.next) else {
            if self.recording.as_ref().is_some_and(|recording| recording.frames == depth) {
                return self.unended();
            }
            if !frame.start_round() {
                self.frames.pop();
            }
            // An empty line costs something too, so that loops around nothing come to an end.
            return Some(Next::Line(Kept { number: 1, offset: 0, text: String::new() }));
        };
        frame.next += 1;
        self.unpaid += frame.bindings.as_ref().map_or(0, |bindings| bindings.cost(&line.text));
        let Some(text) = frame.bindings.as_ref().map(|bindings| bindings.apply(&line.text)) else {
            return Some(Next::Line(line.clone()));
        };
        if text != line.text {
            let template = &mut Arc::make_mut(&mut self.outcome.body_lines).entry(line.number).or_default().template;
            template.get_or_insert_with(|| line.offset..line.offset + line.text.chars().count() as u32);
        }
        if text.len() > limits::LINE_BYTES {
            let message = format!("with its arguments, this line is past the limit of {} bytes", limits::LINE_BYTES);
            return Some(Next::Remark(line.clone(), Step::Refused(message)));
        }
        let text = if text.starts_with(' ') || text.ends_with(' ') { text.trim().into() } else { text };
        Some(Next::Line(Kept { text, ..*line }))
    }

    /// Gives up one thing that is still open. A body without its end is read once, as it stands, so that no code is lost.
    pub fn unended(&mut self) -> Option<Next> {
        if let Some(Recording { opener, lines, .. }) = self.recording.take() {
            self.open(lines.into(), None, Rounds::Count(0), self.expansion());
            let text = opener.text.clone();
            return Some(Next::Remark(opener, Step::Undecided(text)));
        }
        self.conditions.unended()
    }

    /// Adds a line to the body that is open.
    pub fn record(&mut self, line: Line) -> Step {
        let ends = self.recording.as_mut().is_some_and(|recording| recording.take(line));
        if ends { self.close(line) } else { Step::Done }
    }

    fn close(&mut self, closer: Line) -> Step {
        let Some(Recording { opener, purpose, lines, .. }) = self.recording.take() else { return Step::Done };
        match purpose {
            Purpose::Macro(None, _) => Step::Done,
            Purpose::Macro(Some(name), parameters) => {
                let body = self.is_sure().then(|| lines.as_slice().into());
                self.names += 1 + parameters.len();
                self.macros.insert(name, Macro { parameters, body, uses: 0 });
                Step::Defines([opener].into_iter().chain(lines).chain([Kept::new(closer)]).collect())
            }
            Purpose::Loop(name, bindings, rounds) => {
                let (next, lines) = (lines.len(), Rc::from(lines));
                let expansion = self.nest(ExpansionKind::Round(0), &name, opener.number, &lines);
                self.open(lines, Some(bindings), rounds, expansion);
                self.frames.last_mut().into_iter().for_each(|frame| frame.next = next);
                Step::Done
            }
        }
    }

    fn nest(&self, kind: ExpansionKind, name: &str, line: u32, body: &[Kept]) -> Option<Arc<Expansion>> {
        let file = body.first().and_then(|first| self.files.holding(first.number)).map(|file| Arc::clone(&file.path));
        Some(Arc::new(Expansion { kind, name: name.into(), line, file, outer: self.expansion() }))
    }

    fn open(&mut self, lines: Rc<[Kept]>, bindings: Option<Bindings>, rounds: Rounds, it: Option<Arc<Expansion>>) {
        self.frames.push(Frame {
            lines,
            next: 0,
            bindings,
            rounds,
            expansion: it,
            conditions: self.conditions.depth(),
        });
    }

    /// `None` if `code` is no part of the macro language.
    pub fn take(&mut self, line: Line, symbols: &Symbols) -> Option<Step> {
        let (word, operand) = split_name(line.text);
        let (directive, operand) = (lower_case(word), operand.trim_start());
        if let Some(step) = self.conditions.take(&directive, operand, line, symbols, !self.lacks_text) {
            return Some(step);
        }
        if self.is_skipping() {
            return Some(Step::Done);
        }
        let stays = || Step::Defines(vec![Kept::new(line)]);
        let undecided = || Step::Undecided(line.text.into());
        let step = match &*directive {
            _ if self.macros.contains_key(word) => self.call(word, operand, line, symbols),
            ".macro" => self.define(operand, line),
            ".rept" | ".rep" | ".irp" | ".irpc" => {
                let step = self.repeat(&directive, operand, line, symbols);
                self.unsure_stretches += usize::from(!self.is_recording());
                step
            }
            ".include" => self.include(operand, line),
            ".altmacro" | ".noaltmacro" => {
                self.is_alternate = directive == ".altmacro";
                Ok(stays())
            }
            ".purgem" if !self.is_sure() => {
                self.macros.get_mut(operand).into_iter().for_each(|known| known.body = None);
                Ok(stays())
            }
            ".purgem" if self.macros.remove(operand).is_some() || self.lacks_text => Ok(stays()),
            ".purgem" => Err(format!("there is no macro `{operand}`")),
            ".error" | ".err" | ".abort" if !self.is_sure() => Ok(stays()),
            ".error" | ".err" | ".abort" => Err(format!("the assembler stops here: {}", line.text)),
            ".end" if self.is_sure() => Ok(Step::End),
            ".exitm" | ".endm" | ".endmacro" if self.is_sure() && self.leave() => Ok(Step::Done),
            ".endr" => {
                self.unsure_stretches = self.unsure_stretches.saturating_sub(1);
                Ok(undecided())
            }
            ".end" | ".exitm" | ".endm" | ".endmacro" => Ok(undecided()),
            _ => return None,
        };
        Some(step.unwrap_or_else(Step::Refused))
    }

    fn start_recording(&mut self, opener: Line, purpose: Purpose) {
        self.recording = Some(Recording::new(opener, purpose, self.frames.len()));
    }

    fn define(&mut self, header: &str, line: Line) -> Result<Step, String> {
        let (name, rest) = split_name(header);
        let parameters = match self.macros.get(name) {
            _ if !is_symbol(name) => Err("a macro needs a name".into()),
            Some(known) if known.body.is_some() && self.is_sure() => {
                Err(format!("the macro `{name}` is defined already; `.purgem {name}` would undo that"))
            }
            _ => arguments::parameters(rest),
        };
        let name = parameters.is_ok().then(|| name.into());
        self.start_recording(line, Purpose::Macro(name, parameters.as_deref().unwrap_or_default().into()));
        parameters.map(|_| Step::Done)
    }

    /// Runaway recursion could branch at each level, so all that is open is given up.
    fn admit_nesting(&mut self, is_macro: bool) -> Result<(), String> {
        let uses = self.frames.iter().filter(|frame| frame.bindings.is_some()).count();
        let (limit, what) = match self.frames.len() {
            limits::NESTING.. => (limits::NESTING, "macros, loops and included files"),
            _ if is_macro && uses >= limits::MACRO_DEPTH => (limits::MACRO_DEPTH, "macros and loops"),
            _ => return Ok(()),
        };
        self.conditions.truncate(self.frames[0].conditions);
        for frame in &mut self.frames {
            (frame.next, frame.rounds) = (frame.lines.len(), Rounds::Count(0));
        }
        Err(format!("this is past the limit of {limit} {what} inside each other"))
    }

    fn call(&mut self, name: &str, operand: &str, line: Line, symbols: &Symbols) -> Result<Step, String> {
        self.admit_nesting(true)?;
        let is_alternate = self.is_alternate;
        let Some(Macro { parameters, body: Some(body), uses }) = self.macros.get_mut(name) else {
            return Ok(Step::DoubtfulUse);
        };
        if is_alternate && operand.contains('%') && symbols.doubts(operand) {
            return Ok(Step::DoubtfulUse);
        }
        self.unpaid += parameters.len() * operand.len() / 64;
        let values = arguments::bind(parameters, operand, is_alternate.then(|| symbols.now()))?;
        self.unpaid += values.iter().map(|value| value.len() + 1).sum::<usize>();
        let (parameters, body) = (Rc::clone(parameters), Rc::clone(body));
        let bindings = Bindings { parameters, values, serial: Some(self.uses), count: *uses, is_alternate };
        (*uses, self.uses) = (*uses + 1, self.uses + 1);
        let expansion = self.nest(ExpansionKind::Macro, name, line.number, &body);
        self.open(body, Some(bindings), Rounds::Count(0), expansion);
        Ok(Step::Done)
    }

    fn repeat(&mut self, directive: &str, operand: &str, line: Line, symbols: &Symbols) -> Result<Step, String> {
        self.admit_nesting(false)?;
        let Some((parameter, rounds)) = Rounds::read(directive, operand, symbols, self.is_alternate)? else {
            return Ok(Step::Undecided(line.text.into()));
        };
        let (serial, is_alternate) = (parameter.as_ref().map(|_| self.uses), self.is_alternate);
        let bindings =
            Bindings { parameters: parameter.as_slice().into(), values: Vec::new(), serial, count: 0, is_alternate };
        self.start_recording(line, Purpose::Loop(directive.into(), bindings, rounds));
        Ok(Step::Done)
    }

    fn include(&mut self, operand: &str, line: Line) -> Result<Step, String> {
        self.admit_nesting(false)?;
        let name = files::quoted(operand).ok_or("expected the name of a file in quotes")?.0;
        let Some(index) = self.files.find(name) else {
            self.lacks_text = true;
            self.outcome.absent_files.push(name.into());
            return Ok(Step::Undecided(line.text.into()));
        };
        let lines = Rc::clone(&self.texts[index]);
        let expansion = self.nest(ExpansionKind::Include, name, line.number, &lines);
        self.open(lines, None, Rounds::Count(0), expansion);
        Ok(Step::Done)
    }

    /// Ends the innermost macro or loop, with the conditions that it opened. Returns whether there is one.
    fn leave(&mut self) -> bool {
        let Some(index) = self.frames.iter().rposition(|frame| frame.bindings.is_some()) else { return false };
        self.conditions.truncate(self.frames[index].conditions);
        self.frames.truncate(index);
        true
    }
}
