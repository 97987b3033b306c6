//! The link decoder and the reader of saved files.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use wavelens::saved::Saved;

/// Takes the input as a link, as a link's compressed bytes, and as the JSON inside those. The last two get past the
/// encoding and the checksum, which few mutations survive.
pub fn open(input: &[u8]) {
    let link_of = |packed: &[u8]| format!("v1.{}", URL_SAFE_NO_PAD.encode(packed));
    let text = String::from_utf8_lossy(input);
    let opened = [
        Saved::from_link(&text),
        Saved::from_link(&link_of(input)),
        Saved::from_link(&link_of(&miniz_oxide::deflate::compress_to_vec_zlib(input, 0))),
        Saved::from_file(&text),
    ];
    for saved in opened.into_iter().flatten() {
        assert!(Saved::is_file(&saved.to_file()));
        assert_eq!(Saved::from_file(&saved.to_file()).ok().as_ref(), Some(&saved));
        if let Some(link) = saved.to_link() {
            assert_eq!(Saved::from_link(&link).ok().as_ref(), Some(&saved));
        }
    }
    if let Ok(saved) = Saved::from_file(&text) {
        crate::code::restore(&saved);
    }
}
