//! The command `why`.

use std::io::{self, Write};

use serde_json::{Value, json};
use wavelens::view::{Chapter, Check, CheckVerdict, Pairing, Story, StoryEntry};
use wavelens::{JSON_VERSION, Plan, count};

use crate::arguments::{Format, Shared, WhyArguments};
use crate::failure::{Failure, Status};
use crate::input::Input;

pub fn show(
    WhyArguments { target, lines }: &WhyArguments,
    shared: &Shared,
    out: &mut dyn Write,
) -> Result<Status, Failure> {
    let (line, other) = match lines[..] {
        [line] => (line, None),
        [line, other] => (line, Some(other)),
        _ => return Err(Failure::Usage("why takes one --line, or two to ask about a pair".into())),
    };
    let (options, input) = (shared.options()?, Input::read(&target.file, shared)?);
    let holder = input.document.shaders().iter().rposition(|shader| shader.line <= line);
    let shader = shared.shader.map(|number| number.get() - 1).or(holder).unwrap_or(0);
    let (session, status) = input.run_shader(shader, &Plan::of(&target.passes), &options)?;
    let lacks = |line: u32| {
        input.failure(format_args!(
            "line {line} holds no instruction that the passes on shader {} work with",
            shader + 1
        ))
    };
    let select = |line: u32| session.selection_at(line).ok_or_else(|| lacks(line));
    let is_json = shared.format != Format::Text;
    if let Some(other) = other {
        let answers = session.pairing([select(line)?, select(other)?]).map_err(|error| input.failure(error))?;
        let write = |out: &mut dyn Write| match is_json {
            true => writeln!(out, "{}", pairing_json(&answers, [line, other])),
            false => write_pairing(&answers, out),
        };
        input.places.write(out, is_json, &write)?;
    } else {
        let selection = select(line)?;
        let story = if is_json { session.unabridged_story(selection) } else { session.story(selection, usize::MAX) };
        let story = story.ok_or_else(|| lacks(line))?;
        let write = |out: &mut dyn Write| match is_json {
            true => writeln!(out, "{}", to_json(&story, line)),
            false => write_text(&story, line, out),
        };
        input.places.write(out, is_json, &write)?;
    }
    Ok(status)
}

fn write_pairing(answers: &[Pairing], out: &mut dyn Write) -> io::Result<()> {
    for (index, Pairing { instrs, outcome, sentence, checks, step }) in answers.iter().enumerate() {
        write!(out, "{}", if index > 0 { "\n" } else { "" })?;
        for (text, line) in instrs {
            writeln!(out, "{}{text}", line.map(|line| format!("line {line}: ")).unwrap_or_default())?;
        }
        let step = step.map(|step| format!(" See step {} of vopd.", step + 1)).unwrap_or_default();
        writeln!(out, "{}. {sentence}{step}", outcome.label())?;
        for Check { rule, text, verdict } in checks {
            writeln!(out, "  {} [{rule}] {text}", if *verdict == CheckVerdict::Passed { "yes" } else { "no " })?;
        }
    }
    Ok(())
}

fn pairing_json(answers: &[Pairing], lines: [u32; 2]) -> Value {
    let condition = |check: &Check| json!({ "rule": check.rule, "holds": check.verdict == CheckVerdict::Passed, "text": check.text.to_string() });
    let answer = |answer: &Pairing| {
        json!({
            "instructions": answer.instrs.iter().map(|(text, line)| json!({ "text": text, "line": line })).collect::<Value>(),
            "outcome": answer.outcome,
            "text": answer.sentence.to_string(),
            "step": answer.step.map(|step| step + 1),
            "conditions": answer.checks.iter().map(condition).collect::<Value>(),
        })
    };
    json!({ "version": JSON_VERSION, "lines": lines, "pairings": answers.iter().map(answer).collect::<Value>() })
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
        for StoryEntry { step, part, rule, headline, repeats, .. } in entries {
            writeln!(out, "  step {} [{rule}] ({}) {}. {}", step + 1, part.label(), headline.badge, headline.sentence)?;
            if !repeats.is_empty() {
                let steps: Vec<_> = repeats.iter().map(|step| (step + 1).to_string()).collect();
                writeln!(out, "    The same rule decides {}: {}.", count(steps.len(), "more step"), steps.join(", "))?;
            }
        }
    }
    Ok(())
}

fn to_json(story: &Story, line: u32) -> Value {
    let entry = |entry: &StoryEntry| {
        let StoryEntry { step, part, rule, outcome, headline, .. } = entry;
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
