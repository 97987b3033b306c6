//! Puts code that is spread over sections into an order in which each instruction runs on to the next.
//!
//! The assembler joins all the pieces of a section, ordered by subsection. A *run* is a part of that which nothing falls
//! into or out of. Runs stay in the order of the text, so that code which was set aside stays with its function.

use rustc_hash::{FxHashMap, FxHashSet};

use super::directive::{Directives, enters_data};
use super::expression::{Moment, Symbols, is_name};
use super::jumps::{Certainty, labels_jumped_to};
use super::statement::{Kind, Statement, is_local};
use crate::sorting::Arrange;

/// A section's number, and a subsection.
type Place = (usize, i64);

#[derive(Default)]
pub(super) struct Sections {
    /// By name and group. `.text` is not among them, and has the number 0.
    numbers: FxHashMap<String, usize>,
    /// For each but `.text`, the directive that first entered it, and whether it surely holds no code.
    declared: Vec<(Box<str>, bool)>,
    current: Place,
    previous: Place,
    pushed: Vec<(Place, Place)>,
    /// When each switch was read, and where it leads.
    switches: Vec<(Moment, Place)>,
}

impl Sections {
    /// Follows a directive, if it switches sections.
    pub fn take(&mut self, directive: &str, operands: &str, symbols: &Symbols) {
        let number = |text: &str| symbols.now().evaluate(text.trim()).ok();
        let place = match directive {
            ".subsection" => (self.current.0, number(operands).unwrap_or(0)),
            ".previous" => self.previous,
            ".popsection" => {
                let Some((place, previous)) = self.pushed.pop() else { return };
                self.current = previous;
                place
            }
            _ => {
                let Some(is_data) = enters_data(directive, operands) else { return };
                let mut fields: Vec<&str> = operands.split(',').map(str::trim).collect();
                if !directive.ends_with("section") {
                    fields.insert(0, directive);
                } else if directive == ".pushsection" {
                    self.pushed.push((self.current, self.previous));
                }
                let subsection = fields.get(1).and_then(|field| number(field));
                if subsection.is_some() {
                    fields.remove(1);
                }
                (self.section(&fields, is_data), subsection.unwrap_or(0))
            }
        };
        self.previous = std::mem::replace(&mut self.current, place);
        self.switches.push((symbols.moment(), place));
    }

    /// After the name, the flags and the type, `fields` tell apart sections of one name.
    fn section(&mut self, fields: &[&str], is_data: bool) -> usize {
        let name = fields[0].trim_matches('"').to_owned() + &fields.get(3..).unwrap_or_default().join(",");
        if name == ".text" {
            return 0;
        }
        *self.numbers.entry(name).or_insert_with(|| {
            self.declared.push((format!(".section {}", fields.join(",").trim_end_matches(',')).into(), is_data));
            self.declared.len()
        })
    }

    pub fn count(&self) -> usize {
        self.declared.len()
    }

    pub fn is_in_data(&self) -> bool {
        self.is_data(self.current.0)
    }

    fn is_data(&self, section: usize) -> bool {
        section > 0 && self.declared[section - 1].1
    }

    /// The pieces of the text, as the assembler lays them out: a place, a range of statements and whether those are code.
    /// The labels of data stay where they stand.
    fn pieces(&self, statements: &[Statement]) -> Vec<(Place, usize, usize, bool)> {
        let (mut pieces, mut start, mut place, mut host) = (Vec::new(), 0, (0, 0), (0, 0));
        let ends = self.switches.iter().map(|&(when, next)| (statements.partition_point(|it| it.moment <= when), next));
        for (end, next) in ends.chain([(statements.len(), (0, 0))]) {
            if start < end {
                let is_code = !self.is_data(place.0) || statements[start..end].iter().any(|it| it.mnemonic().is_some());
                host = if is_code { place } else { host };
                pieces.push((host, start, end, is_code));
            }
            (start, place) = (end, next);
        }
        pieces.arrange_by_key(|&(place, ..)| place);
        pieces
    }

    pub fn lay_out(&self, statements: &mut Vec<Statement>, directives: &Directives) {
        let pieces = self.pieces(statements);
        if pieces.iter().all(|piece| piece.0 == pieces[0].0) {
            return;
        }
        let mut runs = runs(&pieces, statements, directives);
        runs.arrange_by_key(|run| run.statements[0]);
        if !runs.iter().flat_map(|run| &run.statements).is_sorted() {
            name_numbered_labels(statements);
        }
        let mut laid_out: Vec<Statement> = Vec::with_capacity(statements.len());
        let mut open_end = None::<&Run>;
        for run in &runs {
            for statement in run.statements.iter().map(|&index| &statements[index]) {
                // The directive keeps the two sections apart when the code is printed.
                if let Some(open) = open_end.take_if(|_| statement.is_code() || statement.kind == Kind::Label)
                    && let Some(&last) = open.statements.last()
                {
                    let own = run.section.checked_sub(1).filter(|_| run.section != open.section);
                    let fresh = || format!(".section .text.line{},\"ax\"", statement.number).into();
                    let text = own.map_or_else(fresh, |at| self.declared[at].0.clone());
                    laid_out.push(Statement { text, kind: Kind::SectionEnd, ..statements[last].clone() });
                }
                laid_out.push(statement.clone());
            }
            open_end = Some(run).filter(|run| run.falls_off).or(open_end);
        }
        *statements = laid_out;
    }
}

struct Run {
    section: usize,
    /// It is not empty.
    statements: Vec<usize>,
    /// Whether the wave can get past its last statement. Only a section's last run can end so.
    falls_off: bool,
}

fn runs(pieces: &[(Place, usize, usize, bool)], statements: &[Statement], directives: &Directives) -> Vec<Run> {
    let named: FxHashSet<&str> = labels_jumped_to(statements, Certainty::Likely);
    // A distance holds only if nothing is put between a branch and its target.
    let is_distance =
        |it: &Statement| it.destination().is_some_and(|to| directives.symbols.at(it.moment).evaluate(to).is_ok());
    let has_distances = statements.iter().any(is_distance);
    let mut runs: Vec<Run> = Vec::new();
    // Whether a label waits for its code.
    let mut is_headed = false;
    for &((section, _), start, end, is_code) in pieces {
        for (statement, index) in statements[start..end].iter().zip(start..) {
            let name = &*statement.text;
            let is_label = is_code && matches!(statement.kind, Kind::Label | Kind::Entry);
            let is_function =
                is_label && (directives.functions.contains(name) || !is_local(name) && !named.contains(name));
            let may_part = !is_headed && (is_function || index == start && !has_distances);
            if runs.last().is_none_or(|run| run.section != section || may_part && !run.falls_off) {
                runs.push(Run { section, statements: Vec::new(), falls_off: false });
                is_headed = false;
            }
            let Some(run) = runs.last_mut() else { continue };
            run.statements.push(index);
            is_headed = is_function || is_headed && !statement.is_code();
            run.falls_off = match statement.kind {
                _ if is_label && name.starts_with(".Lfunc_end") => false,
                _ if is_label => run.falls_off || named.contains(name) || !is_name(name),
                Kind::Instruction(_) | Kind::MacroUse if !statement.is_padding() => statement.falls_through(),
                _ => run.falls_off,
            };
        }
    }
    runs
}

/// `1b` and `1f` go by the order of the text, so each `1:` gets a name of its own before that order is given up.
fn name_numbered_labels(statements: &mut [Statement]) {
    let mut counts = FxHashMap::<String, usize>::default();
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    for statement in statements {
        let text = &*statement.text;
        let destination = statement.destination().and_then(|to| to.split_at_checked(to.len().checked_sub(1)?));
        let (head, number, ahead) = match destination {
            Some((number, way @ ("b" | "f"))) => (&text[..text.len() - number.len() - 1], number, way == "f"),
            _ if statement.kind == Kind::Label => ("", text, true),
            _ => continue,
        };
        if is_number(number) {
            let count = counts.entry(number.into()).or_default();
            let renamed = format!("{head}.Lnumber{number}_{}", *count + usize::from(ahead));
            *count += usize::from(head.is_empty());
            statement.text = renamed.into();
        }
    }
}
