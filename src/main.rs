#[cfg(feature = "desktop")]
#[global_allocator]
static ALLOCATOR: lightlab::shell::Allocator = lightlab::shell::Allocator;

fn main() {
    lightlab::shell::run();
}
