//! Quotation marks, fences and backticks.

use super::{Paste, diff};

pub(super) fn unquote(paste: &mut Paste) {
    if paste.starting_with(">").next().is_none() || diff::uses_angles(paste) {
        return;
    }
    (0..paste.line_count()).for_each(|index| paste.narrow(index, |text| text.trim_start_matches(['>', ' '])));
}

pub(super) fn unfence(paste: &mut Paste) {
    if !paste.may_hold("`") && !paste.may_hold("~~~") {
        return;
    }
    for index in 0..paste.line_count() {
        let text = paste.line(index).text;
        if !text.starts_with(['`', '~']) && !text.ends_with('`') {
            continue;
        }
        let inner = text.trim_matches(['`', '~']).trim();
        let opens = text.starts_with("```") || text.starts_with("~~~");
        if opens && !inner.contains([' ', '_', ':']) {
            paste.breaks.insert(index);
            paste.narrow(index, |_| "");
        } else if !inner.contains('`') && (opens || text.ends_with("```") || text.starts_with('`')) {
            paste.narrow(index, |text| text.trim_matches(['`', '~']));
        }
    }
}
