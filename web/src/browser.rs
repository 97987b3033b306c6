//! Small wrappers around the browser's own functions.

use gloo::utils::window;
use js_sys::{Array, JsString, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, BlobPropertyBag, Element, Event, File, FileReader, HtmlAnchorElement, Response, Url};

/// The address of the page's own script or the editor's. The build puts its id in their names and in the page.
pub fn script_of_this_build(name: &str) -> String {
    format!("./{name}-{}.js", gloo::utils::document_element().get_attribute("data-build").unwrap_or_default())
}

/// A file of the site itself.
pub async fn fetch_text(path: &str) -> Result<String, String> {
    let fetch = async {
        let response: Response = JsFuture::from(window().fetch_with_str(path)).await.ok()?.unchecked_into();
        JsFuture::from(response.text().ok().filter(|_| response.ok())?).await.ok()?.as_string()
    };
    fetch.await.ok_or_else(|| format!("Could not load {path}. Check the connection and try again."))
}

pub async fn read_file(file: &File) -> Result<JsString, String> {
    if file.size() > wavelens::MAX_BYTES as f64 {
        return Err(format!("{} is larger than the limit of {} MB.", file.name(), wavelens::MAX_BYTES >> 20));
    }
    let read = async {
        // Unlike `File::text`, a reader honours the byte-order mark of a file saved as UTF-16.
        let reader = FileReader::new().ok()?;
        let done = Promise::new(&mut |resolve, _| reader.set_onloadend(Some(&resolve)));
        reader.read_as_text(file).ok()?;
        JsFuture::from(done).await.ok()?;
        reader.result().ok()?.dyn_into().ok()
    };
    read.await.ok_or_else(|| format!("Could not read {}.", file.name()))
}

/// Offers `contents` to the user as a file.
pub fn download(name: &str, media_type: &str, contents: &str) -> Option<()> {
    let options = BlobPropertyBag::new();
    options.set_type(media_type);
    let blob = Blob::new_with_str_sequence_and_options(&Array::of1(&contents.into()), &options).ok()?;
    let url = Url::create_object_url_with_blob(&blob).ok()?;
    let link: HtmlAnchorElement = gloo::utils::document().create_element("a").ok()?.unchecked_into();
    link.set_href(&url);
    link.set_download(name);
    link.click();
    Url::revoke_object_url(&url).ok()
}

/// Storage may be switched off or full, and the page works without it.
pub fn remember(key: &str, value: &str) -> Option<()> {
    window().local_storage().ok()??.set_item(key, value).ok()
}

pub fn recall(key: &str) -> Option<String> {
    window().local_storage().ok()??.get_item(key).ok()?
}

/// Focuses and clicks the element with this id, if there is one.
pub fn press(id: &str) -> Option<()> {
    let element: web_sys::HtmlElement = gloo::utils::document().get_element_by_id(id)?.unchecked_into();
    _ = element.focus();
    element.click();
    Some(())
}

/// The element at or around the event's target that matches `selector`.
pub fn target_within(event: &Event, selector: &str) -> Option<Element> {
    event.target()?.dyn_into::<Element>().ok()?.closest(selector).ok()?
}

/// The value of the `<input>` or `<select>` that sent the event.
pub fn value_of(event: &Event) -> String {
    let value = event.target().and_then(|target| js_sys::Reflect::get(&target, &"value".into()).ok());
    value.and_then(|value| value.as_string()).unwrap_or_default()
}

// The binding in web-sys would copy the text into Rust, only for it to be copied back.
#[wasm_bindgen]
extern "C" {
    type Clipboard;
    #[wasm_bindgen(method, js_name = getData)]
    fn get_data(this: &Clipboard, format: &str) -> JsString;
}

pub fn pasted_text(event: &Event) -> Option<JsString> {
    let clipboard = event.dyn_ref::<web_sys::ClipboardEvent>()?.clipboard_data()?;
    Some(clipboard.unchecked_ref::<Clipboard>().get_data("text/plain"))
}
