//! The library numbers the lines of a source and its included files as one text. This gives them back their own files.

use std::io::{self, Write};

use serde_json::Value;
use wavelens::Files;

use crate::report;

pub struct Places {
    /// The source's name as messages show it.
    pub main: String,
    pub files: Files,
}

impl Places {
    /// The included file that a line is in, if any, and its number there.
    pub fn of(&self, line: u32) -> (Option<String>, u32) {
        self.files.holding(line).map_or((None, line), |file| (Some(report::printable(&file.path)), line - file.heading))
    }

    /// `text` with "line 3 of tiles.inc" for each line of an included file that it names, alone or in a list.
    pub fn in_words(&self, text: &str) -> String {
        let (mut out, mut rest, mut in_list) = (String::new(), text, false);
        while let Some(start) = rest.find(|c: char| c.is_ascii_digit()).filter(|_| !self.files.is_empty()) {
            let (before, digits) = rest.split_at(start);
            let (digits, after) = digits.split_at(digits.find(|c: char| !c.is_ascii_digit()).unwrap_or(digits.len()));
            let is_count = after.starts_with(" more") || after.starts_with(" others");
            in_list = ["lines ", "Lines "].iter().any(|word| before.ends_with(word))
                || in_list && matches!(before, ", " | " and " | " to ") && !is_count;
            let is_line = in_list || ["line ", "Line "].iter().any(|word| before.ends_with(word));
            match digits.parse().ok().filter(|_| is_line).map(|line| self.of(line)) {
                Some((Some(file), line)) => out += &format!("{before}{line} of {file}"),
                _ => out.extend([before, digits]),
            }
            rest = after;
        }
        out + rest
    }

    /// If there are included files, gives each `line` its `file`.
    pub fn in_json(&self, value: &mut Value) {
        let own = |line: &Value| line.as_u64().map(|line| self.of(line as u32));
        match value {
            _ if self.files.is_empty() => {}
            Value::String(text) => *text = self.in_words(text),
            Value::Array(members) => members.iter_mut().for_each(|member| self.in_json(member)),
            Value::Object(fields) => {
                const VERBATIM: [&str; 7] = ["source", "inlined_at", "program", "code", "fingerprint", "file", "name"];
                let worded = fields.iter_mut().filter(|(key, _)| !VERBATIM.contains(&key.as_str()));
                worded.for_each(|(_, field)| self.in_json(field));
                if let Some(Value::Array(lines)) = fields.get_mut("lines") {
                    lines.retain(|line| !matches!(own(line), Some((Some(_), _))));
                }
                match fields.get("line").and_then(own) {
                    Some((Some(file), line)) => {
                        fields.insert("line".into(), line.into());
                        let main = fields.insert("file".into(), file.into());
                        fields.extend(main.map(|main| ("main_file".into(), main)));
                    }
                    Some((None, _)) => _ = fields.insert("file".into(), self.main.clone().into()),
                    None => {}
                }
            }
            _ => {}
        }
    }

    /// Passes on what `write` puts out, which is JSON or else words.
    pub fn write(
        &self,
        out: &mut dyn Write,
        is_json: bool,
        write: &dyn Fn(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        if self.files.is_empty() {
            return write(out);
        }
        let mut bytes = Vec::new();
        write(&mut bytes)?;
        if !is_json {
            return out.write_all(self.in_words(&String::from_utf8_lossy(&bytes)).as_bytes());
        }
        let mut value = serde_json::from_slice(&bytes)?;
        self.in_json(&mut value);
        writeln!(out, "{value}")
    }
}
