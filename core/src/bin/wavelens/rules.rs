//! The command `rules`.

use std::io::{self, Write};

use wavelens::JSON_VERSION;
use wavelens::view::{RuleEntry, release_name};

use crate::arguments::{Format, Shared};
use crate::failure::{Failure, Status};

pub fn show(id: Option<&str>, shared: &Shared, out: &mut dyn Write) -> Result<Status, Failure> {
    let mut rules = wavelens::catalogue(shared.options()?.get("compiler"));
    if let Some(id) = id {
        let similar: Vec<String> =
            rules.iter().map(|rule| rule.id.clone()).filter(|known| known.contains(id)).collect();
        rules.retain(|rule| rule.id == id || rule.upstream.as_ref().is_some_and(|name| name.eq_ignore_ascii_case(id)));
        if rules.is_empty() {
            let hint = if similar.is_empty() {
                "`wavelens rules` lists them".into()
            } else {
                format!("similar: {}", similar.join(", "))
            };
            return Err(Failure::Usage(format!("there is no rule {id:?}; {hint}")));
        }
    }
    match (shared.format, id) {
        (Format::Json | Format::Sarif, _) => {
            writeln!(out, "{}", serde_json::json!({ "version": JSON_VERSION, "rules": rules }))?
        }
        (Format::Text, Some(_)) => rules.iter().try_for_each(|rule| describe(rule, out))?,
        (Format::Text, None) => {
            for rule in &rules {
                writeln!(out, "{:<32} {:<10} {}", rule.id, rule.topic, rule.title)?;
            }
        }
    }
    Ok(Status::Fine)
}

fn describe(rule: &RuleEntry, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}: {}", rule.id, rule.title)?;
    let fields = [
        ("Pass", Some(rule.topic.as_str())),
        ("Upstream", rule.upstream.as_deref()),
        ("Applies to", Some(&rule.hardware())),
        ("Compilers", Some(&rule.owners())),
        ("When", Some(&rule.when)),
        ("Then", Some(&rule.effect)),
        ("Why", Some(&rule.why)),
        ("Note", rule.quirk.then_some("This looks accidental, but the compiler does it.")),
        (
            "Note",
            rule.undocumented.then_some(
                "AMD does not document why; its guides may state the rule, but the reason is a teaching aid.",
            ),
        ),
    ];
    fields.iter().try_for_each(|(label, text)| text.map_or(Ok(()), |text| writeln!(out, "  {label:<11} {text}")))?;
    let mut changes = rule.changes.iter();
    changes.try_for_each(|change| writeln!(out, "  Changed     in {}: {}", release_name(&change.compiler), change.what))
}
