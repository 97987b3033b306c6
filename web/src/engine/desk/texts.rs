//! What the worker keeps of a comparison of two texts.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use wavelens::view::{Bond, Outline, PairListing, ShaderSummary, TextDiff};
use wavelens::{Document, Error, Options};

/// Other questions wait no longer than this, and one shader, while two large logs are read.
const SLICE_MS: f64 = 80.0;

pub(super) type Read = Result<Rc<Document>, Error>;
/// Whether the sides are swapped, the two shaders, and why they are a pair.
type PairKey = (bool, [u32; 2], Bond);

thread_local! {
    /// The second text, with its id. It outlives the desk, which is made anew whenever another text arrives.
    pub(super) static ASIDE: RefCell<Option<(String, Read)>> = const { RefCell::new(None) };
}

/// Of each array, the first is of the open text, and the second of the other.
pub struct TwoTexts {
    /// The second text's id, and the user's options.
    pub(super) key: (String, BTreeMap<String, String>),
    options: Options,
    documents: [Rc<Document>; 2],
    unread: [std::vec::IntoIter<ShaderSummary>; 2],
    outlines: [Vec<Outline>; 2],
    /// Each with whether the sides were swapped for it.
    diff: Option<(bool, TextDiff)>,
    listing: Option<(PairKey, PairListing)>,
}

impl TwoTexts {
    pub(super) fn new(key: (String, BTreeMap<String, String>), options: Options, documents: [Rc<Document>; 2]) -> Self {
        let unread = documents.each_ref().map(|document| document.shaders().into_iter());
        Self { key, options, documents, unread, outlines: Default::default(), diff: None, listing: None }
    }

    /// Works for a moment. Until it is done, it gives how many shaders it has read, and how many there are.
    pub fn advance(&mut self, swapped: bool) -> Result<&TextDiff, [u32; 2]> {
        let end = js_sys::Date::now() + SLICE_MS;
        for side in [0, 1] {
            while let Some(summary) = self.unread[side].next() {
                let outlines = &mut self.outlines[side];
                outlines.push(self.documents[side].outline(outlines.len(), summary, &self.options));
                if js_sys::Date::now() > end {
                    let read = self.outlines[0].len() + self.outlines[1].len();
                    return Err([read, read + self.unread[0].len() + self.unread[1].len()].map(|count| count as u32));
                }
            }
        }
        self.diff.take_if(|(earlier, _)| *earlier != swapped);
        let diff = || (swapped, Document::diff(order(swapped).map(|side| &self.outlines[side][..])));
        Ok(&self.diff.get_or_insert_with(diff).1)
    }

    /// `shaders` are in the order in which the sides are shown.
    pub fn listing(&mut self, swapped: bool, shaders: [u32; 2], bond: Bond) -> Result<&PairListing, Error> {
        let (key, texts) = ((swapped, shaders, bond), order(swapped).map(|side| &*self.documents[side]));
        let listing = match self.listing.take().filter(|(earlier, _)| *earlier == key) {
            Some((_, kept)) => kept,
            None => Document::list_pair(texts, shaders.map(|shader| shader as usize), bond, &self.options)?,
        };
        Ok(&self.listing.insert((key, listing)).1)
    }
}

fn order(swapped: bool) -> [usize; 2] {
    if swapped { [1, 0] } else { [0, 1] }
}
