//! Reads the claims out of a lesson's Markdown.

use std::collections::BTreeMap;

pub struct Page<'a> {
    pub title: &'a str,
    pub body: &'a str,
    pub scene: BTreeMap<&'a str, &'a str>,
}

pub fn pages(lesson: &str) -> Vec<Page<'_>> {
    let mut pages: Vec<Page> = Vec::new();
    for (title, body) in lesson.split("\n## ").skip(1).filter_map(|section| section.split_once('\n')) {
        let lines = body.lines().skip_while(|line| *line != "```scene").skip(1).take_while(|line| *line != "```");
        let mut scene: BTreeMap<_, _> = lines.map(|line| line.split_once(": ").unwrap_or((line, ""))).collect();
        for key in ["compiler", "file"] {
            if let Some(&value) = pages.last().and_then(|earlier| earlier.scene.get(key)) {
                scene.entry(key).or_insert(value);
            }
        }
        pages.push(Page { title, body, scene });
    }
    pages
}

impl<'a> Page<'a> {
    pub fn get(&self, key: &str) -> Option<&'a str> {
        self.scene.get(key).copied()
    }

    /// The text and the target of each link.
    pub fn links(&self) -> impl Iterator<Item = (&'a str, &'a str)> {
        let body = self.body;
        body.match_indices("](").filter_map(move |(end, _)| {
            let mut depth = 0;
            let (start, _) = body[..=end].char_indices().rfind(|&(_, letter)| {
                depth += i32::from(letter == ']') - i32::from(letter == '[');
                depth == 0
            })?;
            Some((&body[start + 1..end], body[end + 2..].split_once(')')?.0))
        })
    }

    /// Each "`opcode` on line N".
    pub fn located(&self) -> impl Iterator<Item = (&'a str, usize)> {
        let body = self.body;
        body.match_indices("` on line ").filter_map(move |(end, phrase)| {
            let number = body[end + phrase.len()..].split(|letter: char| !letter.is_ascii_digit()).next()?;
            Some((body[..end].rsplit_once('`')?.1, number.parse().ok()?))
        })
    }

    /// Whether each is marked right, and what the engine would say if it were.
    pub fn choices(&self) -> Vec<(bool, Option<&'a str>)> {
        let lines = self.body.lines().filter(|line| line.starts_with("- [ ] ") || line.starts_with("- [x] "));
        let claim = |line: &'a str| line.split_once(" <!-- ")?.1.strip_suffix(" -->");
        lines.map(|line| (line.starts_with("- [x]"), claim(line))).collect()
    }
}
