//! The device check, which needs the renderer. The controls ask for a case, and find it here once the lab has settled.

use crate::features::with_tools;
use crate::judge::check::Check;
use crate::render::Renderer;

#[derive(Default)]
pub struct Judging {
    /// The device check, once it has been started.
    pub check: Option<Check>,
    wants_case: bool,
}

impl Judging {
    /// Has the device check run one more case.
    pub fn ask_for_case(&mut self) {
        self.wants_case = true;
    }

    pub(super) fn run_case(&mut self, renderer: &mut Renderer) {
        if let (true, Some(check)) = (std::mem::take(&mut self.wants_case), &mut self.check) {
            with_tools(|| check.step(renderer));
        }
    }
}
