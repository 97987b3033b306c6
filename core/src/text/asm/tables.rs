//! Data that is never executed, such as a table of constants. It is printed with each function that names it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::expression::symbols_in;
use super::statement::{Kind, Statement};
use crate::sorting::Arrange;

/// Labels, data and alignment, with no code between them.
#[derive(Debug)]
pub(super) struct Table {
    /// The directive that enters its section, unless it stands among the code.
    pub section: Option<Box<str>>,
    pub lines: Vec<Statement>,
}

#[derive(Debug, Default)]
pub(super) struct Tables {
    all: Vec<Table>,
    /// The table of each label, and its place there.
    by_label: FxHashMap<Box<str>, (usize, usize)>,
}

impl Tables {
    /// `stored` has the data, in the assembler's order. A change of section is a `Definition` there, which is empty if it
    /// leads back to code.
    pub fn gather(statements: &[Statement], stored: Vec<Statement>) -> Self {
        let (mut tables, mut open) = (Self::default(), Table { section: None, lines: Vec::new() });
        let mut stored = stored.into_iter().peekable();
        for next in statements.iter().map(Some).chain([None]) {
            while let Some(line) = stored.next_if(|line| next.is_none_or(|next| line.moment < next.moment)) {
                if line.kind == Kind::Definition {
                    tables.close(&mut open, false);
                    open.section = Some(line.text).filter(|directive| !directive.is_empty());
                } else {
                    open.lines.push(line);
                }
            }
            match next {
                Some(line) if matches!(line.kind, Kind::Label | Kind::Alignment { .. }) => {
                    open.lines.push(line.clone())
                }
                Some(line) if !line.is_code() => {}
                _ => tables.close(&mut open, next.is_some()),
            }
        }
        tables
    }

    fn close(&mut self, open: &mut Table, is_before_code: bool) {
        let Some(last) = open.lines.iter().rposition(Statement::is_code) else { return open.lines.clear() };
        let mut lines = std::mem::take(&mut open.lines);
        // A label after the data marks its end, unless it is that of the code that follows.
        let ends = lines[last + 1..].iter().take_while(|line| line.kind == Kind::Label).count();
        let runs_into_code = is_before_code && last + 1 + ends == lines.len();
        lines.truncate(last + 1 + if runs_into_code { 0 } else { ends });
        let labels = lines.iter().enumerate().filter(|(_, line)| line.kind == Kind::Label);
        self.by_label.extend(labels.map(|(at, label)| (label.text.clone(), (self.all.len(), at))));
        self.all.push(Table { section: open.section.clone(), lines });
    }

    pub fn has_name(&self, name: &str) -> bool {
        self.by_label.contains_key(name)
    }

    pub fn holds(&self, label: &Statement) -> bool {
        self.by_label.get(&label.text).is_some_and(|&(table, at)| self.all[table].lines[at].moment == label.moment)
    }

    /// Those that `texts` name, and those that they name in turn, in their order.
    pub fn named_by<'a>(&'a self, mut texts: Vec<&'a str>) -> Vec<&'a Table> {
        let (mut seen, mut found) = (FxHashSet::default(), Vec::new());
        while let Some(text) = texts.pop() {
            for &(table, _) in symbols_in(text).filter_map(|name| self.by_label.get(name)) {
                if seen.insert(table) {
                    found.push(table);
                    texts.extend(self.all[table].lines.iter().map(|line| &*line.text));
                }
            }
        }
        found.arrange();
        found.into_iter().map(|table| &self.all[table]).collect()
    }
}
