//! Holds each claim of a lesson against the engine.

use wavelens::view::{Exercise, FindingKind, Metric, Position};
use wavelens::{Document, Options, Plan, Session, Severity, catalogue, settings};

use super::page::{Page, pages};
use super::read;

const KEYS: [&str; 12] =
    ["compiler", "file", "set", "step", "before", "view", "picture", "compare", "solution", "missing", "goal", "also"];

type Proof<T = ()> = Result<T, String>;

macro_rules! require {
    ($holds:expr, $($complaint:tt)*) => {
        if !$holds {
            return Err(format!($($complaint)*));
        }
    };
}

pub fn prove(lesson: &str) -> Proof {
    let pages = pages(lesson);
    let asks = |page: &Page| !page.choices().is_empty() || page.get("solution").is_some();
    require!(pages.iter().any(asks), "it has neither a question nor code to repair");
    for (index, page) in pages.iter().enumerate() {
        let proof = scene(page).and_then(|()| prose(page)).and_then(|()| repair(page));
        proof
            .and_then(|()| question(page, pages.get(index + 1)))
            .map_err(|fault| format!("{}: {fault}", page.title))?;
    }
    Ok(())
}

fn scene(page: &Page) -> Proof {
    require!(page.scene.keys().all(|key| KEYS.contains(key)), "its scene has an unknown key");
    require!(
        matches!(page.get("view"), None | Some("text" | "check" | "decoder" | "overview")),
        "there is no such view"
    );
    let is_setting = |key| settings().iter().any(|setting| setting.key == key);
    require!(page.get("compare").is_none_or(is_setting), "there is no such setting to compare");
    let session = run(page, "")?;
    require!(session.diagnostics().iter().all(|found| found.severity != Severity::Error), "its file has errors");
    position(page, &session).map(drop)
}

fn prose(page: &Page) -> Proof {
    let (text, said) = (file(page)?, said(page)?);
    for (opcode, line) in page.located() {
        let is_there = text.lines().zip(1..).any(|(code, number)| number == line && code.contains(opcode));
        require!(is_there, "{opcode} is not on line {line}");
    }
    for (words, target) in page.links() {
        match target.split_once(':') {
            Some(("says", "")) => require!(said.contains(&plain(words)), "the engine does not say {words:?}: {said}"),
            Some(("rule", id)) => require!(catalogue(None).iter().any(|rule| rule.id == id), "there is no rule {id}"),
            Some(("figure", name)) => {
                let measured = figure(page, name)?;
                require!(measured.to_string() == words, "the figure is {measured}, not {words}");
            }
            Some(("https", _)) => {}
            _ => return Err(format!("{target} is no kind of link that a lesson has")),
        }
    }
    Ok(())
}

fn question(page: &Page, next: Option<&Page>) -> Proof {
    let choices = page.choices();
    if choices.is_empty() {
        return Ok(());
    }
    require!(choices.iter().filter(|(is_right, _)| *is_right).count() == 1, "exactly one choice must be right");
    let next = next.ok_or("no page follows to reveal the answer")?;
    let (answer, shown) = (said(next)?, shown(page)?);
    for (is_right, claim) in choices {
        let claim = plain(claim.ok_or("a choice has no claim")?);
        require!(!is_right || answer.contains(&claim), "the engine does not bear out {claim:?}: {answer}");
        require!(!is_right || !shown.contains(&claim), "it gives its answer away: {shown}");
        require!(is_right || !answer.contains(&claim), "the engine bears out the wrong choice {claim:?}");
    }
    let is_same_run = ["file", "set"].iter().all(|key| page.get(key) == next.get(key));
    let order = |page| Ok::<_, String>(position(page, &run(page, "")?)?.map(|at| (at.pass, at.step)));
    let shows_no_step = page.get("view").is_some();
    let is_earlier = order(page)?.is_some() && order(page)? < order(next)?;
    require!(!is_same_run || shows_no_step || is_earlier, "it gives its answer away");
    Ok(())
}

fn repair(page: &Page) -> Proof {
    let Some(solution) = page.get("solution") else { return Ok(()) };
    let options = options(page, "")?;
    let gaps = |text: &str| -> Proof<Vec<String>> {
        let report = Document::read(text).and_then(|document| document.check(0, &options)).map_err(words)?;
        require!(report.diagnostics.iter().all(|found| found.severity != Severity::Error), "its code has errors");
        Ok(report
            .findings
            .into_iter()
            .filter(|found| found.kind <= FindingKind::Possible)
            .map(|gap| gap.rule)
            .collect())
    };
    let (missed, rule) = (gaps(&file(page)?)?, page.get("missing").unwrap_or_default());
    require!(missed == [rule], "the code does not miss just {rule:?}, but {missed:?}");
    require!(gaps(&read(solution)?)?.is_empty(), "the solution does not pass the check");
    fault_as_repair(page, &read(solution)?)?
        .map_or(Ok(()), |fault| Err(format!("the solution does not count: {fault}")))
}

/// What the page would tell a learner who has made `text` of its file.
pub fn fault_as_repair(page: &Page, text: &str) -> Proof<Option<String>> {
    let goal = serde_json::from_value(page.get("goal").unwrap_or("safe").into()).map_err(words)?;
    let (exercise, options) = (Exercise { original: file(page)?, goal }, options(page, "")?);
    let fault = Document::read(text).and_then(|document| document.fault_as_repair(&exercise, &options));
    Ok(fault.map_err(words)?.map(|fault| fault.to_string()))
}

/// `name` is `COLUMN/METRIC`, with `?KEY=VALUE` to measure it under another setting.
fn figure(page: &Page, name: &str) -> Proof<u64> {
    let (name, setting) = name.split_once('?').unwrap_or((name, ""));
    let (column, metric) = name.split_once('/').ok_or("a figure needs a column and a metric")?;
    let metric: Metric = serde_json::from_value(metric.into()).map_err(words)?;
    let columns = run(page, setting)?.statistics().columns;
    let found = columns.iter().find(|found| found.pass.map_or("given", |pass| pass.name()) == column);
    found.and_then(|found| found.number(metric)).ok_or(format!("there is no figure {name}"))
}

/// The headline of the page's step. Without a step it is empty.
fn said(page: &Page) -> Proof<String> {
    let session = run(page, "")?;
    let step = position(page, &session)?.and_then(|at| session.step(at));
    Ok(step.map(|step| plain(&format!("{}. {}", step.headline.badge, step.headline.sentence))).unwrap_or_default())
}

/// The headline, and every text of the evidence below it.
fn shown(page: &Page) -> Proof<String> {
    let session = run(page, "")?;
    let evidence = position(page, &session)?.and_then(|at| session.step(at)).map(|step| step.evidence);
    Ok(said(page)? + &plain(&serde_json::to_string(&evidence).map_err(words)?))
}

fn position(page: &Page, session: &Session) -> Proof<Option<Position>> {
    let Some(cue) = page.get("step").or(page.get("before")) else { return Ok(None) };
    let (rule, occurrence) = cue.split_once(' ').unwrap_or((cue, "1"));
    let found = session.nth_firing(rule, occurrence.parse().map_err(words)?, page.get("step").is_none());
    found.map(Some).ok_or(format!("there is no such step as {cue}"))
}

/// Runs the passes that the workbench runs.
fn run(page: &Page, setting: &str) -> Proof<Session> {
    let also = page.get("also").map(str::parse).transpose().map_err(words)?.into_iter().collect();
    let (plan, options) = (Plan { passes: None, also, record: true }, options(page, setting)?);
    Document::read(&file(page)?).and_then(|document| document.run_plan(0, &plan, &options)).map_err(words)
}

fn options(page: &Page, setting: &str) -> Proof<Options> {
    let mut options = Options::default();
    options.set("compiler", page.get("compiler").ok_or("it names no compiler")?).map_err(words)?;
    for pair in page.get("set").unwrap_or_default().split(' ').chain([setting]).filter(|pair| !pair.is_empty()) {
        let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
        options.set(key, value).map_err(words)?;
    }
    Ok(options)
}

pub fn file(page: &Page) -> Proof<String> {
    read(page.get("file").ok_or("it names no file")?)
}

fn plain(text: &str) -> String {
    text.replace('`', "").to_lowercase()
}

fn words(error: impl ToString) -> String {
    error.to_string()
}
