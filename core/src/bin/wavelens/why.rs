//! The command `why`.

use std::io::{self, Write};

use serde_json::{Value, json};
use wavelens::view::{Chapter, Story, StoryEntry};
use wavelens::{JSON_VERSION, Plan};

use crate::arguments::{Format, Shared, WhyArguments};
use crate::failure::{Failure, Status};
use crate::input::Input;

pub fn show(
    WhyArguments { target, line }: &WhyArguments,
    shared: &Shared,
    out: &mut dyn Write,
) -> Result<Status, Failure> {
    let (options, input) = (shared.options()?, Input::read(&target.file, shared)?);
    let holder = input.document.shaders().iter().rposition(|shader| shader.line <= *line);
    let shader = shared.shader.map(|number| number.get() - 1).or(holder).unwrap_or(0);
    let (session, status) = input.run_shader(shader, &Plan::of(&target.passes), &options)?;
    let story = session.selection_at(*line).and_then(|selection| session.story(selection, usize::MAX));
    let story = story.ok_or_else(|| {
        input.failure(format_args!(
            "line {line} holds no instruction that the passes on shader {} work with",
            shader + 1
        ))
    })?;
    match shared.format {
        Format::Text => input.places.write(out, false, &|out| write_text(&story, *line, out))?,
        Format::Json | Format::Sarif => {
            input.places.write(out, true, &|out| writeln!(out, "{}", to_json(&story, *line)))?
        }
    }
    Ok(status)
}

fn write_text(story: &Story, line: u32, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "line {line}: {}\n{}", story.text, story.about)?;
    story.hiding.iter().try_for_each(|sentence| writeln!(out, "{sentence}"))?;
    for Chapter { pass, is_known, entries, .. } in &story.chapters {
        writeln!(out, "\n{}", pass.title())?;
        if entries.is_empty() {
            writeln!(
                out,
                "  {}",
                if *is_known { "No decision concerns it." } else { "It cannot be identified here." }
            )?;
        }
        for StoryEntry { step, part, rule, headline, .. } in entries {
            writeln!(out, "  step {} [{rule}] ({}) {}. {}", step + 1, part.label(), headline.badge, headline.sentence)?;
        }
    }
    Ok(())
}

fn to_json(story: &Story, line: u32) -> Value {
    let entry = |entry: &StoryEntry| {
        let StoryEntry { step, part, rule, outcome, headline } = entry;
        json!({ "step": step + 1, "part": part, "rule": rule, "outcome": outcome, "text": headline.sentence.to_string() })
    };
    let chapter = |chapter: &Chapter| json!({ "pass": chapter.pass, "identified": chapter.is_known, "steps": chapter.entries.iter().map(entry).collect::<Value>() });
    json!({
        "version": JSON_VERSION,
        "line": line,
        "instruction": story.text,
        "about": story.about,
        "latency": story.hiding.iter().map(ToString::to_string).collect::<Value>(),
        "passes": story.chapters.iter().map(chapter).collect::<Value>(),
    })
}
