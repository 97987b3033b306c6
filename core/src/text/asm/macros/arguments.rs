//! A macro's parameters, and the arguments that a use gives them.

use compact_str::CompactString;

use crate::limits;
use crate::text::asm::arithmetic;
use crate::text::asm::expression::{Scope, is_symbol, is_symbol_char, split_name};

#[derive(Clone, Debug, Default)]
pub(super) struct Parameter {
    pub name: CompactString,
    default: Option<String>,
    is_required: bool,
    /// `:vararg`.
    takes_rest: bool,
}

impl Parameter {
    pub fn plain(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }
}

/// Reads what follows the name in `.macro name a, b=7 c:req d:vararg`.
pub(super) fn parameters(text: &str) -> Result<Vec<Parameter>, String> {
    let (mut parameters, mut rest) = (Vec::<Parameter>::new(), after_comma(text));
    while !rest.is_empty() {
        let (name, after) = split_name(rest);
        if !is_symbol(name) || parameters.last().is_some_and(|last| last.takes_rest) {
            return Err(format!("`{rest}` cannot be a parameter here"));
        }
        if parameters.iter().any(|earlier| earlier.name == name) {
            return Err(format!("two parameters are named `{name}`"));
        }
        if parameters.len() == limits::MACRO_PARAMETERS {
            return Err(format!("this is past the limit of {} parameters", limits::MACRO_PARAMETERS));
        }
        let mut parameter = Parameter::plain(name);
        rest = after.trim_start();
        if let Some((qualifier, after)) = rest.strip_prefix(':').map(|rest| split_name(rest.trim_start())) {
            match qualifier {
                "req" => parameter.is_required = true,
                "vararg" => parameter.takes_rest = true,
                _ => return Err(format!("a parameter can be `:req` or `:vararg`, but not `:{qualifier}`")),
            }
            rest = after.trim_start();
        }
        if let Some(default) = rest.strip_prefix('=') {
            (parameter.default, rest) = argument(default.trim_start(), None)?;
        }
        parameters.push(parameter);
        rest = after_comma(rest);
    }
    Ok(parameters)
}

/// The text for each of `parameters`. `alternate` is given under `.altmacro`.
pub(super) fn bind(parameters: &[Parameter], text: &str, alternate: Option<Scope>) -> Result<Vec<String>, String> {
    let (mut given, mut rest) = (vec![None; parameters.len()], text.trim_start());
    let mut next = Some(0);
    while !rest.is_empty() {
        let (name, after) = split_name(rest);
        let index = match after.trim_start().strip_prefix('=').filter(|value| !value.starts_with('=')) {
            Some(value) if is_symbol(name) => {
                (next, rest) = (None, value.trim_start());
                let index = parameters.iter().position(|parameter| parameter.name == name);
                index.ok_or_else(|| format!("the macro has no parameter `{name}`"))?
            }
            _ => next.ok_or("after an argument that is given by name, all must be")?,
        };
        next = next.map(|_| index + 1);
        let value;
        (value, rest) = match parameters.get(index) {
            Some(parameter) if parameter.takes_rest => ((!rest.is_empty()).then(|| rest.to_owned()), ""),
            Some(_) => argument(rest, alternate)?,
            None => return Err(format!("the macro has no parameter left for `{rest}`")),
        };
        given[index] = value.or(given[index].take());
        rest = after_comma(rest);
    }
    let settle = |(parameter, given): (&Parameter, Option<String>)| match given {
        None if parameter.is_required => Err(format!("the macro needs a value for `{}`", parameter.name)),
        _ => Ok(given.or_else(|| parameter.default.clone()).unwrap_or_default()),
    };
    parameters.iter().zip(given).map(settle).collect()
}

/// The values of an `.irp`.
pub(super) fn list(text: &str, alternate: Option<Scope>) -> Result<Vec<String>, String> {
    let (mut values, mut rest) = (Vec::new(), text.trim_start());
    while !rest.is_empty() {
        let (value, after) = argument(rest, alternate)?;
        values.push(value.unwrap_or_default());
        rest = after_comma(after);
    }
    Ok(values)
}

fn after_comma(text: &str) -> &str {
    let text = text.trim_start();
    text.strip_prefix(',').map_or(text, str::trim_start)
}

/// The argument that `text` starts with, unless it is left out, and what follows.
fn argument<'a>(text: &'a str, alternate: Option<Scope>) -> Result<(Option<String>, &'a str), String> {
    if let Some((scope, expression)) = alternate.zip(text.strip_prefix('%')) {
        let (value, rest) = scope.leading(expression).map_err(|fault| fault.message)?;
        return Ok((Some(value.to_string()), rest));
    }
    if let Some((value, rest)) = alternate.and_then(|_| angled(text)) {
        return Ok((Some(value), rest));
    }
    let (mut value, mut rest, mut depth) = (String::new(), text, 0_u32);
    while let Some(c) = rest.chars().next() {
        let mut length = c.len_utf8();
        match c {
            ',' if depth == 0 => break,
            // A space next to an operator does not end an argument.
            ' ' | '\t' if depth == 0 => {
                rest = rest.trim_start();
                if !starts_with_operator(rest) {
                    break;
                }
                continue;
            }
            '"' => {
                length = string_length(rest).ok_or("a string is not closed")?;
                value += &rest[1..length - 1];
                rest = &rest[length..];
                continue;
            }
            '\'' => length = arithmetic::character(rest.as_bytes()).map_or(1, |(_, length)| length),
            '(' => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            _ => {}
        }
        let is_operator = depth == 0 && starts_with_operator(rest) && !(c == '.' && value.ends_with(is_symbol_char));
        value += &rest[..length];
        rest = if is_operator { rest[length..].trim_start() } else { &rest[length..] };
    }
    if depth > 0 {
        return Err("a bracket in an argument is not closed".into());
    }
    Ok(((rest.len() < text.len()).then_some(value), rest))
}

/// `%` is none here.
fn starts_with_operator(text: &str) -> bool {
    match text.as_bytes() {
        [b'.', next, ..] => !is_symbol_char(char::from(*next)),
        [first, ..] => b"+-~/*=|^&!<>".contains(first),
        [] => false,
    }
}

/// The length of the string that `text` starts with, with both its quotes.
fn string_length(text: &str) -> Option<usize> {
    let mut is_escaped = false;
    let is_end = |byte: u8| {
        let is_end = byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        is_end
    };
    Some(text.bytes().skip(1).position(is_end)? + 2)
}

/// Reads `<a, b>`, in which `!` makes the next character plain.
fn angled(text: &str) -> Option<(String, &str)> {
    let (mut value, mut chars) = (String::new(), text.strip_prefix('<')?.chars());
    loop {
        match chars.next()? {
            '>' => return Some((value, chars.as_str())),
            '!' => value.push(chars.next()?),
            c => value.push(c),
        }
    }
}
