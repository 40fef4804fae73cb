fn main() {
    lightlab::shell::run();
}
