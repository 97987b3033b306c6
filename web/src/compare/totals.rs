//! Both settings over every shader of the log, or of many files.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use wasm_bindgen_futures::spawn_local;
use wavelens::Arrange;
use wavelens::view::{ShaderChange, Totals};
use wavelens::{Error, Severity};
use web_sys::{File, HtmlInputElement};
use yew::prelude::*;

use super::figures::{self, impact};
use super::sides::Sides;
use crate::browser::read_file;
use crate::engine::questions::Shaders;
use crate::engine::{Connection, Desk, Question, use_connection};
use crate::state::{Action, Same, Text, Work, use_store};

const MOST_LISTED: usize = 30;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct ChangeOf(Sides, u32);

impl Question for ChangeOf {
    /// Or why the shader is left out.
    type Answer = Result<ShaderChange, String>;

    fn answer(self, desk: &mut Desk) -> Result<Self::Answer, Error> {
        let Self(sides, shader) = self;
        let [before, after] = sides.run(desk, shader as usize, false)?;
        Ok(match after.diagnostics().iter().find(|diagnostic| diagnostic.severity == Severity::Error) {
            Some(unread) => Err(format!("line {} could not be read", unread.line)),
            None if let Some(pass) = sides.pass.filter(|pass| !after.passes().contains(pass)) => {
                Err(format!("{pass} does not run on it"))
            }
            None => Ok(before.change_to(&after, sides.pass)),
        })
    }
}

enum Source {
    Open(String, Text),
    File(File),
}

#[derive(Clone)]
struct Compared {
    file: String,
    text: Text,
    shader: u32,
    name: String,
    change: ShaderChange,
}

#[derive(Clone, Default)]
struct Run {
    /// "3 files", or the name of the one.
    over: String,
    compared: Vec<Compared>,
    left_out: Vec<String>,
    /// What is being worked on. `None` once it is over.
    doing: Option<String>,
    was_cancelled: bool,
}

async fn run_all(
    sources: Vec<Source>,
    sides: Sides,
    connection: Connection,
    cancelled: Rc<Cell<bool>>,
    report: impl Fn(Run),
) {
    let over = match &sources[..] {
        [Source::Open(name, _)] => format!("“{name}”"),
        [Source::File(file)] => format!("“{}”", file.name()),
        all => format!("{} files", all.len()),
    };
    let (mut run, files) = (Run { over, ..Run::default() }, sources.len());
    for (source, file_number) in sources.into_iter().zip(1..).take_while(|_| !cancelled.get()) {
        let (file, text) = match source {
            Source::Open(name, text) => (name, text),
            Source::File(file) => match read_file(&file).await {
                Ok(text) => (file.name(), text.into()),
                Err(cause) => {
                    run.left_out.push(cause);
                    continue;
                }
            },
        };
        let connection = Connection { text: text.clone(), ..connection.clone() };
        let shaders = connection
            .answer(&Shaders)
            .await
            .map_err(|cause| run.left_out.push(format!("{file}: {cause}")))
            .unwrap_or_default();
        for (summary, shader) in shaders.iter().zip(0..).take_while(|_| !cancelled.get()) {
            run.doing = Some(format!("File {file_number} of {files}, shader {} of {}…", shader + 1, shaders.len()));
            report(Run { doing: run.doing.clone(), ..Run::default() });
            match connection.answer(&ChangeOf(sides.clone(), shader)).await.flatten() {
                Ok(change) => run.compared.push(Compared {
                    file: file.clone(),
                    text: text.clone(),
                    shader,
                    name: summary.name.clone(),
                    change,
                }),
                Err(cause) => run.left_out.push(format!("{file}, shader {}: {cause}", shader + 1)),
            }
        }
    }
    run.compared.arrange_by(|a, b| a.change.by_impact(&b.change));
    report(Run { doing: None, was_cancelled: cancelled.get(), ..run });
}

/// The last run, with the two sides and the options that it is for.
type Kept = UseStateHandle<Option<((Sides, BTreeMap<String, String>), Same<Run>)>>;

#[derive(PartialEq, Properties)]
pub struct KeptTotalsProps {
    pub children: Html,
}

/// Holds the last totals while the user looks at their shaders, which are other work.
#[function_component]
pub fn KeptTotals(KeptTotalsProps { children }: &KeptTotalsProps) -> Html {
    let kept: Kept = use_state(|| None);
    html! { <ContextProvider<Kept> context={kept}>{ children.clone() }</ContextProvider<Kept>> }
}

#[derive(PartialEq, Properties)]
pub struct TotalsProps {
    pub sides: Sides,
}

#[function_component]
pub fn TotalsView(TotalsProps { sides }: &TotalsProps) -> Html {
    let store = use_store();
    let connection = use_connection();
    let latest = use_context::<Kept>().expect("the app keeps the totals");
    let cancelled = use_mut_ref(|| Rc::new(Cell::new(false)));
    let subject = (sides.clone(), store.work.options.clone());
    use_effect_with(subject.clone(), {
        let cancelled = cancelled.clone();
        move |_| move || cancelled.borrow().set(true)
    });
    let start = {
        let (subject, latest, cancelled) = (subject.clone(), latest.setter(), cancelled.clone());
        Callback::from(move |sources| {
            let flag = Rc::new(Cell::new(false));
            cancelled.replace(flag.clone()).set(true);
            let (subject, latest) = (subject.clone(), latest.clone());
            spawn_local(run_all(sources, subject.0.clone(), connection.clone(), flag, move |run| {
                latest.set(Some((subject.clone(), Same(Rc::new(run)))))
            }));
        })
    };
    let (name, text) = (store.work.name.clone(), store.work.text.clone());
    let on_files = start.reform(|event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        let chosen = (0..).map_while(|index| input.files()?.get(index)).map(Source::File).collect();
        input.set_value("");
        chosen
    });
    let open = store.map({
        let work = store.work.clone();
        move |Compared { file, text, shader, .. }| match text == work.text {
            true => Action::ChooseShader(shader),
            false => Action::Open(
                Work { shader, name: file, step: 0, selection: None, ..Work::at(work.place(), text) },
                None,
            ),
        }
    });
    html! {
        <>
            <h3>{ "Over many shaders" }</h3>
            <div class="controls">
                <button onclick={start.reform(move |_| vec![Source::Open(name.clone(), text.clone())])}>{ "All of this text" }</button>
                <label class="button">{ "Choose files" }<input class="visually-hidden" type="file" multiple=true onchange={on_files} /></label>
            </div>
            <div class="totals" aria-live="polite">
                { match latest.as_ref().filter(|(of, _)| *of == subject).map(|(_, run)| &**run) {
                    Some(Run { doing: Some(doing), .. }) => html! {
                        <p>{ doing }{ " " }<button class="small" onclick={move |_| cancelled.borrow().set(true)}>{ "Cancel" }</button></p>
                    },
                    Some(run) => results(run, &open),
                    None => Html::default(),
                } }
            </div>
        </>
    }
}

fn results(run: &Run, open: &Callback<Compared>) -> Html {
    let totals = Totals::of(run.compared.iter().map(|compared| &compared.change));
    let entry = |compared: &Compared| {
        let chosen = compared.clone();
        html! {
            <button class="entry context" onclick={open.reform(move |_| chosen.clone())}>
                <small class="clipped">{ format!("{}, shader {}: {}", compared.file, compared.shader + 1, compared.name) }</small>
                { impact(&compared.change) }
            </button>
        }
    };
    let over = format!(" in {}{}", run.over, if run.was_cancelled { ", before it was cancelled" } else { "" });
    html! {
        <>
            { figures::totals(&totals, &over) }
            if let Some(first) = run.left_out.first() {
                <p class="warn">{ format!("Left out: {}. The first is {first}", run.left_out.len()) }</p>
            }
            if totals.affected > 0 {
                <h3>{ "Most affected first" }</h3>
                { for run.compared.iter().filter(|compared| compared.change.is_affected()).take(MOST_LISTED).map(entry) }
            }
        </>
    }
}
