fn main() {
    yew::Renderer::<wavelens_web::App>::new().render();
}
