//! The Wavelens page and its worker. The page draws what the engine returns, and knows nothing about scheduling.

mod app;
mod ask;
mod browser;
mod check;
mod chrome;
mod compare;
mod editor;
mod engine;
mod examples;
mod input;
mod keeping;
mod keys;
mod learn;
mod overview;
mod pictures;
mod reference;
mod state;
mod widgets;
mod workbench;

/// The page and its worker run this one module.
fn main() {
    if web_sys::window().is_some() {
        yew::Renderer::<app::App>::new().render();
    } else {
        engine::serve();
    }
}
