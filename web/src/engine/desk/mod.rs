//! What the worker keeps between questions: the text, and the last run of the passes.

mod texts;

use std::rc::Rc;

use wavelens::{Document, Error, Options, Plan, Session};

use super::protocol::Scope;
use texts::{ASIDE, Read, TwoTexts};

pub struct Desk {
    document: Read,
    /// That of the question being answered.
    pub scope: Scope,
    session: Option<(Scope, Result<Session, Error>)>,
    pair: Option<((Scope, String), [Session; 2])>,
    two_texts: Option<TwoTexts>,
}

impl Desk {
    pub(super) fn new(text: String) -> Self {
        let document = Document::read_owned(text).map(Rc::new);
        Self { document, scope: Scope::default(), session: None, pair: None, two_texts: None }
    }

    pub fn document(&self) -> Result<&Document, Error> {
        self.document.as_deref().map_err(Clone::clone)
    }

    pub fn options(&self) -> Result<Options, Error> {
        self.options_with("", "")
    }

    /// The user's options with one replaced or, if `value` is empty, taken out.
    pub fn options_with(&self, key: &str, value: &str) -> Result<Options, Error> {
        let others = self
            .scope
            .options
            .iter()
            .map(|(key, value)| (key.as_str(), value.as_str()))
            .filter(|(other, _)| *other != key);
        let mut options = Options::default();
        options.wave_gives_way = true;
        others
            .chain([(key, value)])
            .filter(|(_, value)| !value.is_empty())
            .try_for_each(|(key, value)| options.set(key, value))?;
        Ok(options)
    }

    /// The two runs of a comparison. They are kept for as long as the scope and their `name` stay the same.
    pub fn pair(
        &mut self,
        name: String,
        run: impl FnOnce(&Self) -> Result<[Session; 2], Error>,
    ) -> Result<&[Session; 2], Error> {
        let key = (self.scope.clone(), name);
        let kept = self.pair.take().filter(|(earlier, _)| *earlier == key);
        let current = kept.map_or_else(|| Ok((key, run(self)?)), Ok::<_, Error>)?;
        Ok(&self.pair.insert(current).1)
    }

    /// Keeps this desk's text as the second one of later comparisons.
    pub fn set_aside(&self, id: String) {
        ASIDE.set(Some((id, self.document.clone())));
    }

    /// This text against the one that was set aside under `id`. `None` if none was.
    pub fn two_texts(&mut self, id: &str) -> Result<Option<&mut TwoTexts>, Error> {
        let key = (id.to_owned(), self.scope.options.clone());
        if self.two_texts.as_ref().is_none_or(|kept| kept.key != key) {
            let Some((_, second)) = ASIDE.with_borrow(Clone::clone).filter(|(aside, _)| aside == id) else {
                return Ok(None);
            };
            self.two_texts = Some(TwoTexts::new(key, self.options()?, [self.document.clone()?, second?]));
        }
        Ok(self.two_texts.as_mut())
    }

    /// The chosen shader's index. An edit may have removed that shader.
    pub fn shader(&self) -> Result<usize, Error> {
        Ok((self.scope.shader as usize).min(self.document()?.shader_count() - 1))
    }

    pub fn plan(&self) -> Plan {
        Plan { passes: None, also: self.scope.added.clone(), record: true }
    }

    pub fn document_and_session(&mut self) -> Result<(Rc<Document>, &Session), Error> {
        Ok((self.document.clone()?, self.session()?))
    }

    /// Runs the passes, unless the last run will do.
    pub fn session(&mut self) -> Result<&Session, Error> {
        let (plan, scope) = (self.plan(), &self.scope);
        let kept = self.session.take().filter(|(earlier, session)| {
            let same_passes = session.as_ref().map_or(earlier.added == scope.added, |session| session.follows(&plan));
            earlier.shader == scope.shader && earlier.options == scope.options && same_passes
        });
        let run = || self.document()?.run_partly(self.shader()?, &plan, &self.options()?);
        let current = kept.unwrap_or_else(|| (scope.clone(), run()));
        self.session.insert(current).1.as_ref().map_err(Clone::clone)
    }
}
