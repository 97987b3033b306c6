//! The formats in which users keep their work: a JSON file, and the same JSON compressed into a link.
//!
//! Every later release must open what this one writes. A field may be added if it has a default; any other change needs
//! a new version and a migration.

use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::error::Error;
use crate::limits;
use crate::pass::Pass;
use crate::view::Selection;

const FORMAT: &str = "wavelens-work";
const VERSION: u32 = 2;
/// Version 1 knew one release, and so did not name it.
const FIRST_COMPILER: &str = "mesa-25.0";
const COMPRESSION_LEVEL: u8 = 8;

/// Everything about the user's work but its text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Bookmark {
    pub name: String,
    /// From 0.
    pub shader: u32,
    pub options: BTreeMap<String, String>,
    /// The name of the page's view.
    pub tab: String,
    /// The passes that the user added to the run. `pass` is always part of it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub added: Vec<Pass>,
    pub pass: Option<Pass>,
    /// From 0.
    pub step: u32,
    pub selection: Option<Selection>,
    pub picture: Option<String>,
    /// What a view keeps of its own, such as the setting that is being compared.
    pub details: BTreeMap<String, String>,
}

impl Bookmark {
    /// As the browser keeps it: with the version of the format, which a file has beside it.
    pub fn to_stored(&self) -> String {
        let fields = serde_json::to_string(self).expect("plain data always encodes");
        format!("{{\"version\":{VERSION},{}", &fields[1..])
    }

    /// Takes from what was stored each field that this release understands. A later one may have stored, say, a new pass.
    pub fn salvage(json: &str) -> Self {
        let fields: BTreeMap<String, Box<RawValue>> = serde_json::from_str(json).unwrap_or_default();
        let read = |fields: &str| serde_json::from_str::<Self>(&format!("{{{fields}}}"));
        let spelt = fields.iter().map(|(name, value)| format!("{name:?}:{value}"));
        let place = read(&spelt.filter(|field| read(field).is_ok()).collect::<Vec<_>>().join(",")).unwrap_or_default();
        if fields.is_empty() || fields.contains_key("version") { place } else { place.upgraded_from_version_1() }
    }

    fn upgraded_from_version_1(mut self) -> Self {
        self.options.entry("compiler".into()).or_insert_with(|| FIRST_COMPILER.into());
        self
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Saved {
    pub place: Bookmark,
    pub text: String,
}

#[derive(Deserialize)]
struct Label {
    format: String,
    version: u32,
}

#[derive(Serialize, Deserialize)]
struct File<Mark, Text> {
    format: String,
    version: u32,
    place: Mark,
    text: Text,
}

impl Saved {
    /// Chat programs and trackers start to cut links at about this length.
    pub const SAFE_LINK_CHARACTERS: usize = 8000;

    pub fn to_file(&self) -> String {
        let file = File { format: FORMAT.into(), version: VERSION, place: &self.place, text: &self.text };
        serde_json::to_string(&file).expect("plain data always encodes")
    }

    /// Whether `text` is meant as such a file, be it whole or not, rather than as code.
    pub fn is_file(text: &str) -> bool {
        text.trim_start().starts_with('{') && text.contains(FORMAT)
    }

    pub fn from_file(json: &str) -> Result<Self, Error> {
        let damaged = |cause: serde_json::Error| Error::new(format!("this saved work is damaged: {cause}"));
        match serde_json::from_str(json).map_err(damaged)? {
            Label { format, .. } if format != FORMAT => Err(Error::new("this is not work that Wavelens saved")),
            Label { version: version @ 1..=VERSION, .. } => {
                let File::<Bookmark, _> { place, text, .. } = serde_json::from_str(json).map_err(damaged)?;
                Ok(Self { place: if version == 1 { place.upgraded_from_version_1() } else { place }, text })
            }
            Label { version, .. } => Err(too_new(version)),
        }
    }

    /// What follows the `#` of a link. `None` if the text is too long for one.
    pub fn to_link(&self) -> Option<String> {
        let json = (self.text.len() <= limits::LINK_INFLATED_BYTES).then(|| self.to_file())?;
        let packed = miniz_oxide::deflate::compress_to_vec_zlib(json.as_bytes(), COMPRESSION_LEVEL);
        let link = format!("v{VERSION}.{}", URL_SAFE_NO_PAD.encode(packed));
        (json.len() <= limits::LINK_INFLATED_BYTES && link.len() <= limits::LINK_CHARACTERS).then_some(link)
    }

    /// What follows the `#`, if all of `text` is the address of such a link, be it whole or not.
    pub fn link_in(text: &str) -> Option<&str> {
        let (address, link) = text.trim().trim_matches(['<', '>']).split_once('#')?;
        let version = link.strip_prefix('v')?.split_once('.')?.0;
        let is_one_word = !address.contains(char::is_whitespace) && !link.contains(char::is_whitespace);
        (is_one_word && version.parse::<u32>().is_ok()).then_some(link)
    }

    pub fn from_link(link: &str) -> Result<Self, Error> {
        let damaged =
            || Error::new("this link is damaged. It may have been cut short when it was copied; ask for a file");
        let oversized = || Error::new("this link holds more than a link may; ask for a file instead");
        let (version, packed) = link.strip_prefix('v').and_then(|rest| rest.split_once('.')).ok_or_else(damaged)?;
        match version.parse().map_err(|_| damaged())? {
            1..=VERSION if link.len() > limits::LINK_CHARACTERS => return Err(oversized()),
            1..=VERSION => {}
            version => return Err(too_new(version)),
        }
        let packed = URL_SAFE_NO_PAD.decode(packed).map_err(|_| damaged())?;
        let json = decompress_to_vec_zlib_with_limit(&packed, limits::LINK_INFLATED_BYTES)
            .map_err(|error| if error.status == TINFLStatus::HasMoreOutput { oversized() } else { damaged() })?;
        Self::from_file(str::from_utf8(&json).map_err(|_| damaged())?)
    }
}

fn too_new(version: u32) -> Error {
    Error::new(format!(
        "this was saved in format {version}, and this Wavelens reads up to format {VERSION}; use a newer one"
    ))
}

#[cfg(test)]
mod tests;
