//! What the worker makes of one shader for sharing: a link, a file or Markdown.

use serde::{Deserialize, Serialize};
use wavelens::Error;
use wavelens::saved::Bookmark;
use wavelens::view::{Extent, Topic};

use crate::engine::{Desk, Question};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Form {
    Link,
    File,
    Markdown(Topic),
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Pack {
    /// As it is stored, since a `Bookmark` leaves out fields.
    pub place: String,
    /// The page's, up to and with the `#`.
    pub address: String,
    pub form: Form,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Parcel {
    /// Empty for a link that would be too long.
    pub contents: String,
    /// How much of the text it holds. Markdown without a link holds none.
    pub extent: Option<Extent>,
}

impl Question for Pack {
    type Answer = Parcel;

    fn answer(self, desk: &mut Desk) -> Result<Self::Answer, Error> {
        let (place, options, document) = (Bookmark::salvage(&self.place), desk.options()?, desk.document()?);
        if self.form == Form::File {
            let (saved, extent) = document.excerpt(&place, &options, Extent::Shader)?;
            return Ok(Parcel { contents: saved.to_file(), extent: Some(extent) });
        }
        let (link, extent) = document.link_to(&place, &options)?.unzip();
        let link = link.map(|fragment| self.address + &fragment);
        let Form::Markdown(topic) = self.form else { return Ok(Parcel { contents: link.unwrap_or_default(), extent }) };
        let brief = desk.session()?.brief(&topic);
        let (contents, has_link) = desk.document()?.markdown(&place, brief, link.as_deref().zip(extent))?;
        Ok(Parcel { contents, extent: extent.filter(|_| has_link) })
    }
}
