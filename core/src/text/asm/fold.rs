//! Makes one text of a source and all that the assembler would be given with it. `files` describes the form.

use super::expression::is_symbol;
use super::files::{self, DEFSYM, FILE, last_part};
use crate::error::Error;
use crate::text::words::Cut;

/// Appends an included file. `name` is as in the `.include`, and `path` is where it was found.
pub fn append_file(text: &mut String, name: &str, path: &str, contents: &str) {
    let clean = |words: &str| words.replace(|c: char| c.is_control() || c == '"', " ");
    let path = if path == name { String::new() } else { format!(" {}", clean(path)) };
    append_line(text, &format!("{FILE}\"{}\"{path}", clean(name)));
    text.push_str(&if contents.contains('\n') { contents.into() } else { contents.replace('\r', "\n") });
}

/// Appends what `--defsym NAME=VALUE` says.
pub fn append_symbol(text: &mut String, assignment: &str) -> Result<(), Error> {
    let is_number = |value: &str| super::arithmetic::integer(value.strip_prefix('-').unwrap_or(value)).is_some();
    if !assignment.cut("=").is_some_and(|(name, value)| is_symbol(name) && is_number(value)) {
        return Err(Error::new(format!("--defsym takes NAME=NUMBER, not {assignment:?}")));
    }
    append_line(text, &format!("{DEFSYM}{assignment}"));
    Ok(())
}

fn append_line(text: &mut String, line: &str) {
    if !text.contains('\n') {
        *text = text.replace('\r', "\n");
    }
    text.extend([if text.ends_with('\n') { "" } else { "\n" }, line, "\n"]);
}

/// The names in the `.include` lines of `text`, whether or not the assembler would come to them.
pub fn included_names(text: &str) -> impl Iterator<Item = &str> {
    let operands = memchr::memmem::find_iter(text.as_bytes(), b".include").filter_map(|at| {
        let margin = text[..at].trim_end_matches([' ', '\t', '\u{feff}']);
        (margin.is_empty() || margin.ends_with(['\n', '\r', ':'])).then(|| &text[at + ".include".len()..])
    });
    let names = operands.filter_map(|rest| Some(files::quoted(rest.trim_start_matches([' ', '\t']))?.0));
    names.filter(|name| !name.contains(['\n', '\r']))
}

/// Whether `text` includes a file called `name`, and does not hold it yet.
pub fn awaits(text: &str, name: &str) -> bool {
    let held = text.lines().filter_map(|line| files::quoted(line.strip_prefix(FILE)?));
    included_names(text).any(|it| last_part(it) == name) && !held.into_iter().any(|(it, _)| last_part(it) == name)
}

/// Makes texts of `files`, each a name and a text. A file that others include is appended to each source that includes any,
/// and every other file is a text of its own. Each text comes with the index of its source.
pub fn fold(files: &[(String, String)]) -> Vec<(usize, String)> {
    let named = |index: usize| included_names(&files[index].1).map(last_part);
    let includes = |index: usize| named(index).next().is_some();
    let all: Vec<&str> = (0..files.len()).flat_map(named).collect();
    // A file whose name a macro puts together is named by no line, but is not called as a source is.
    let is_part =
        |name: &str| all.contains(&last_part(name)) || matches!(name.rsplit('.').next(), Some("inc" | "h" | "i"));
    let (parts, sources): (Vec<usize>, Vec<usize>) = (0..files.len()).partition(|&index| is_part(&files[index].0));
    if !sources.iter().any(|&source| includes(source)) {
        return files.iter().map(|(_, text)| text.clone()).enumerate().collect();
    }
    let whole = |source| (source, with_parts(files, source, if includes(source) { &parts } else { &[] }));
    sources.into_iter().map(whole).collect()
}

fn with_parts(files: &[(String, String)], source: usize, parts: &[usize]) -> String {
    let mut text = files[source].1.clone();
    for (name, contents) in parts.iter().map(|&index| &files[index]) {
        // Two files of one name can only be told apart by the paths that include them.
        let is_path_of =
            |path: &&str| name.strip_suffix(path).is_some_and(|rest| rest.is_empty() || rest.ends_with('/'));
        let path =
            files.iter().flat_map(|(_, text)| included_names(text)).filter(is_path_of).max_by_key(|path| path.len());
        let shares_name = files.iter().filter(|(other, _)| last_part(other) == last_part(name)).count() > 1;
        append_file(&mut text, path.filter(|_| shares_name).unwrap_or(last_part(name)), name, contents);
    }
    text
}
