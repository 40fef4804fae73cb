//! A tiny linker. A snippet file holds declarations, one a line, and functions that end with an unindented `}`.
//! A later file's item replaces an earlier one of the same name, and only what `main` uses is kept.

use super::snippets::names;
use crate::scene::distinct;

/// In the order in which they are listed.
const QUALIFIERS: [&str; 4] = ["attribute ", "uniform ", "varying ", "const "];

#[derive(Default)]
pub struct Library {
    items: Vec<Item>,
}

struct Item {
    name: &'static str,
    /// With the comment above it.
    text: &'static str,
    /// An index into `QUALIFIERS`, or `None` for a function.
    qualifier: Option<usize>,
}

impl Library {
    pub fn add(&mut self, file: &'static str) {
        let (mut start, mut end) = (0, 0);
        let mut function = None;
        for line in file.split_inclusive('\n') {
            end += line.len();
            let qualifier = QUALIFIERS.iter().position(|word| line.starts_with(word));
            let named = || line.split(['(', '=', ';']).next().and_then(|head| names(head).last());
            let finished = match function {
                Some(_) => function.take_if(|_| line.starts_with('}')),
                None if qualifier.is_some() => named(),
                None if line.trim().is_empty() => {
                    start = end;
                    None
                }
                None => {
                    function = named();
                    None
                }
            };
            if let Some(name) = finished {
                self.items.retain(|item| item.name != name);
                self.items.push(Item { name, text: file[start..end].trim_end(), qualifier });
                start = end;
            }
        }
    }

    /// `main`, after everything that it needs.
    pub fn link(&self, main: &str) -> String {
        let mut needed = Vec::new();
        self.collect(main, &mut Vec::new(), &mut needed);
        let mut blocks = Vec::new();
        for qualifier in (0..QUALIFIERS.len()).map(Some) {
            let lines = needed.iter().filter(|(index, _)| self.items[*index].qualifier == qualifier);
            let lines = distinct(lines.map(|&(index, light)| (light, index)));
            let declare = |(light, index): (&str, usize)| {
                let Item { name, text, .. } = self.items[index];
                text.replacen(name, &format!("{name}{light}"), 1)
            };
            blocks.push(lines.into_iter().map(declare).collect::<Vec<_>>().join("\n"));
        }
        let functions =
            needed.iter().map(|(index, _)| &self.items[*index]).filter(|item| item.qualifier.is_none());
        blocks.extend(functions.map(|item| item.text.to_owned()));
        blocks.push(main.into());
        blocks.retain(|block| !block.is_empty());
        blocks.join("\n\n") + "\n"
    }

    /// Lists each item after those that it uses, with its suffix: the number of a later light or blocker.
    fn collect<'a>(&self, code: &'a str, seen: &mut Vec<&'a str>, needed: &mut Vec<(usize, &'a str)>) {
        for name in names(code) {
            let stem = name.trim_end_matches(|last| ('2'..='8').contains(&last));
            let found = self.items.iter().position(|item| item.name == stem);
            if let Some(index) = found.filter(|_| !seen.contains(&name)) {
                seen.push(name);
                if self.items[index].qualifier.is_none() {
                    self.collect(self.items[index].text, seen, needed);
                }
                needed.push((index, &name[stem.len()..]));
            }
        }
    }
}
