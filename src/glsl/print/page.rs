//! Lines of text, indented by their braces.

#[derive(Default)]
pub struct Page {
    pub text: String,
    indent: usize,
}

impl Page {
    pub fn line(&mut self, parts: &[&str]) {
        (0..self.indent).for_each(|_| self.text.push_str("    "));
        parts.iter().for_each(|part| self.text.push_str(part));
        self.text.push('\n');
    }

    /// Adds to the last line.
    pub fn append(&mut self, text: &str) {
        self.text.pop();
        self.text.push_str(text);
        self.text.push('\n');
    }

    pub fn open(&mut self, head: &[&str]) {
        self.line(head);
        self.append(if head.is_empty() { "{" } else { " {" });
        self.indent += 1;
    }

    pub fn close(&mut self) {
        self.indent -= 1;
        self.line(&["}"]);
    }

    /// Closes a block and opens the next on the same line, as in `} else {`.
    pub fn turn(&mut self, head: &str) {
        self.indent -= 1;
        self.open(&["} ", head]);
    }

    /// An empty line, unless there is one already or a block has just opened.
    pub fn gap(&mut self) {
        if !(self.text.is_empty() || self.text.ends_with("\n\n") || self.text.ends_with("{\n")) {
            self.text.push('\n');
        }
    }
}
