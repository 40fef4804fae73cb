//! A command that runs short of memory says so.

use crate::support::{folder_with, lightlab, run};
use std::process::Command;

#[test]
fn short_of_memory_a_command_ends_with_a_message_and_touches_nothing() {
    let folder = folder_with(&[("out.png", "precious")]);
    image::RgbaImage::new(64, 64).save(folder.path().join("in.png")).unwrap();
    let fine = "--set object.segments=1024 --set shading=flat";
    for (threads, arguments) in [
        ("1", "render combined --renderer cpu --size 8192x8192 -o out.png".into()),
        ("1", format!("render combined {fine} --renderer cpu -o out.png")),
        ("1", format!("diagnose combined in.png {fine}")),
        ("200", "diagnose combined in.png".into()),
    ] {
        let mut shell = Command::new("sh");
        shell.current_dir(&folder).env("RAYON_NUM_THREADS", threads);
        shell.args(["-c", &format!("ulimit -v 150000 && exec \"$0\" {arguments}")]);
        let outcome = run(shell.arg(lightlab().get_program()));
        assert!(
            outcome.status == 1 && outcome.stderr.contains("not enough memory"),
            "{arguments}: {outcome:?}"
        );
        assert_eq!(std::fs::read(folder.path().join("out.png")).unwrap(), b"precious");
        assert_eq!(folder.path().read_dir().unwrap().count(), 2);
    }
}
