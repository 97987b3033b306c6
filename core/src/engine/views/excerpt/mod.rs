//! One shader of a text, saved as work of its own: for a file, a link, or Markdown.

mod markdown;
mod marks;

use crate::engine::run::{Document, Options, key_in_cutting};
use crate::error::Error;
use crate::saved::{Bookmark, Saved};
use crate::view::Extent;

/// The detail of a place that holds two lines of the text, as `3-7`.
const LINES_DETAIL: &str = "check.lines";

impl Document {
    /// The work at `place`, with only its shader. That gives the same results, steps and ids as it does here.
    #[doc(hidden)]
    #[inline(never)]
    pub fn excerpt(&self, place: &Bookmark, options: &Options, extent: Extent) -> Result<(Saved, Extent), Error> {
        let count = self.shader_count();
        let shader = (place.shader as usize).min(count - 1);
        let cuts = extent == Extent::Lean || extent == Extent::Shader && count > 1;
        let cutting = if cuts { self.cut_out(shader, options, extent == Extent::Lean)? } else { None };
        let Some(cutting) = cutting else {
            return Ok((Saved { place: place.clone(), text: self.as_pasted().into() }, Extent::Whole));
        };
        let mut own = Bookmark { shader: cutting.shader as u32, options: Default::default(), ..place.clone() };
        if count > 1 {
            own.name = format!("{}, from {}", self.summary_of(shader)?.title, place.name);
        }
        // A key with a suffix sorts after the same key without, and so wins.
        for (key, value) in &place.options {
            let key = key_in_cutting(key, shader, cutting.shader);
            own.options.extend(key.map(|key| (cutting.renumbered(key), value.clone())));
        }
        if let Some(lines) = own.details.remove(LINES_DETAIL) {
            let anew = |line: &str| cutting.line(line.parse().ok()?);
            let ends = lines.split_once('-').and_then(|(first, last)| anew(first).zip(anew(last)));
            own.details.extend(ends.map(|(first, last)| (LINES_DETAIL.into(), format!("{first}-{last}"))));
        }
        Ok((Saved { place: own, text: cutting.text }, extent))
    }

    /// What follows the `#` of a link to the shader of `place`. `None` if that is too long for one.
    #[doc(hidden)]
    #[inline(never)]
    pub fn link_to(&self, place: &Bookmark, options: &Options) -> Result<Option<(String, Extent)>, Error> {
        let link = |extent| -> Result<_, Error> {
            let (saved, extent) = self.excerpt(place, options, extent)?;
            Ok(saved.to_link().map(|link| (link, extent)))
        };
        let full = link(Extent::Shader)?;
        // A text of one shader stays as its author wrote it for as long as it fits at all.
        let is_short =
            |(link, extent): &(String, _)| *extent == Extent::Whole || link.len() <= Saved::SAFE_LINK_CHARACTERS;
        if full.as_ref().is_some_and(is_short) {
            return Ok(full);
        }
        let lean = link(Extent::Lean)?;
        Ok([full, lean].into_iter().flatten().min_by_key(|(link, _)| link.len()))
    }
}
