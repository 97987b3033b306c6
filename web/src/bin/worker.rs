fn main() {
    wavelens_web::serve();
}
