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

/// Finds the source among `files`, each a name and a text, and appends the others to it. Returns its index, and the whole.
///
/// The source is the one that includes others and that none of them includes.
pub fn fold(files: &[(String, String)]) -> Result<(usize, String), Error> {
    let named = |index: usize| included_names(&files[index].1).map(last_part);
    let all: Vec<&str> = (0..files.len()).flat_map(named).collect();
    let is_free = |&index: &usize| !all.contains(&last_part(&files[index].0));
    let mut sources: Vec<usize> = (0..files.len()).filter(is_free).collect();
    // A file whose name a macro puts together is named by no line, but is not called as a source is.
    let tests: [&dyn Fn(usize) -> bool; 2] = [&|index| named(index).next().is_some(), &|index| {
        !matches!(files[index].0.rsplit('.').next(), Some("inc" | "h" | "i"))
    }];
    for test in tests {
        if sources.len() > 1 && sources.iter().any(|&index| test(index)) {
            sources.retain(|&index| test(index));
        }
    }
    let [source] = sources[..] else {
        let names: Vec<&str> = sources.iter().map(|&index| files[index].0.as_str()).collect();
        return Err(Error::new(match names[..] {
            [] => "each of these files is included by another; add the one that includes them".into(),
            _ => format!("{} are separate texts; choose one, with the files that it includes", names.join(", ")),
        }));
    };
    let mut text = files[source].1.clone();
    for (_, (name, contents)) in files.iter().enumerate().filter(|&(index, _)| index != source) {
        // Two files of one name can only be told apart by the paths that include them.
        let is_path_of =
            |path: &&str| name.strip_suffix(path).is_some_and(|rest| rest.is_empty() || rest.ends_with('/'));
        let path =
            files.iter().flat_map(|(_, text)| included_names(text)).filter(is_path_of).max_by_key(|path| path.len());
        let shares_name = files.iter().filter(|(other, _)| last_part(other) == last_part(name)).count() > 1;
        append_file(&mut text, path.filter(|_| shares_name).unwrap_or(last_part(name)), name, contents);
    }
    Ok((source, text))
}
