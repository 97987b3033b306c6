//! Reads a text, checks it, and runs passes on it.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::LazyLock;

use fastrand::Rng;
use wavelens::saved::Saved;
use wavelens::view::{Position, Setting, Values, tokens};
use wavelens::{Document, Options, Pass, Plan};

use crate::views;

static SETTINGS: LazyLock<Vec<Setting>> = LazyLock::new(wavelens::settings);

/// The first line seeds the choice of GPU, switches and passes, so most mutations keep those of their parent. The whole
/// text seeds the choice of views, so each mutation tries others. Either way, a finding is a plain text.
pub fn explore(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    let mut hasher = DefaultHasher::new();
    text.lines().next().hash(&mut hasher);
    let rng = &mut Rng::with_seed(hasher.finish());

    let Ok(document) = Document::read(&text) else { return };
    let shader = rng.usize(..document.shaders().len());
    let mut options = Options::default();
    for setting in SETTINGS.iter() {
        if rng.u8(..if setting.key == "gpu" { 2 } else { 6 }) == 0 {
            set_at_random(&mut options, setting, rng);
        }
    }
    let passes = (rng.u8(..4) == 0).then(|| Pass::ALL.iter().copied().filter(|_| rng.u8(..3) == 0).collect());
    let plan = Plan { passes, also: rng.choice(Pass::ALL).copied().into_iter().collect(), record: true };
    if std::env::var_os("WAVELENS_FINDINGS").is_none() {
        eprintln!("shader {shader}, {options:?}, {plan:?}");
    }

    text.hash(&mut hasher);
    rng.seed(hasher.finish());
    if rng.u8(..8) == 0 {
        text.lines().for_each(|line| drop(tokens(line)));
    }
    if rng.u8(..4) == 0 {
        return check(&document, shader, &options, &text, rng);
    }
    let Ok(session) = document.run_plan(shader, &plan, &options) else { return };
    views::of_session(&session, rng);
    if rng.u8(..8) == 0 {
        document.profile(shader, &options, &session);
    }
    if rng.u8(..12) == 0 {
        set_at_random(&mut options, &SETTINGS[rng.usize(..SETTINGS.len())], rng);
        if let Ok(other) = document.run_plan(shader, &plan, &options) {
            session.change_to(&other, None);
            session.contrast(&other, rng.choice(session.passes()).filter(|_| rng.bool()), None);
        }
    }
}

/// Goes where saved work says that it was, which may be nowhere.
pub fn restore(Saved { place, text }: &Saved) {
    let mut options = Options::default();
    place.options.iter().for_each(|(key, value)| drop(options.set(key, value)));
    let plan = Plan { passes: None, also: place.added.iter().copied().chain(place.pass).collect(), record: true };
    let run = |document: Document| document.run_plan(place.shader as usize, &plan, &options);
    if let (Ok(session), Some(pass)) = (Document::read(text).and_then(run), place.pass) {
        views::of_step(&session, Position { pass, step: place.step }, place.selection, &mut Rng::with_seed(0));
    }
}

fn set_at_random(options: &mut Options, setting: &Setting, rng: &mut Rng) {
    let value = match setting.values {
        Values::Choice(ref choices) => choices[rng.usize(..choices.len())].0.clone(),
        Values::Number { least, most } => [least, most, rng.u32(least..=most)][rng.usize(..3)].to_string(),
    };
    options.set(&setting.key, &value).expect("a setting takes the values that it lists");
}

fn check(document: &Document, shader: usize, options: &Options, text: &str, rng: &mut Rng) {
    let Ok(report) = document.check(shader, options) else { return };
    document.check_marks(&report);
    let repair = rng.choice(&report.findings).and_then(|finding| document.repair(shader, options, finding).ok());
    repair.iter().for_each(|repair| drop(repair.apply(text)));
    let lines = text.lines().count() as u32;
    match rng.u8(..10) {
        1 => drop(document.check_everywhere(shader, options)),
        2 => drop(document.check_pair(shader, options, (rng.u32(..=lines), rng.u32(..=lines)))),
        _ => {}
    }
}
