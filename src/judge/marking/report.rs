//! The marks as one HTML page that needs no other file. Pictures are drawn a few at a time as it is written.

use super::mark::{by_topic, tally, Mark, Verdict};
use super::marker::Marker;
use super::work::Work;
use crate::errand::Progress;
use crate::error::{Result, WriteFailed};
use crate::judge::grading::{Change, Part};
use crate::stage::{Lens, Side, Stage};
use crate::{import, limits, parallel, reference};
use base64::prelude::{Engine, BASE64_STANDARD};
use glam::UVec2;
use html_escape::encode_quoted_attribute as escaped;
use image::{imageops, ImageFormat, RgbaImage};
use std::io::{Cursor, Write};

const SIDE: u32 = 160;
const AT_ONCE: usize = 32;
const LONGEST_LISTING: usize = 20_000;
/// Even if some text were not escaped, it could neither run nor fetch anything.
const POLICY: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";

/// `marks` are all of the marker's, in its order.
pub fn write_html(
    to: &mut dyn Write,
    title: &str,
    marker: &Marker,
    marks: &[Mark],
    progress: &Progress,
) -> Result<()> {
    let mut write = |text: String| to.write_all(text.as_bytes()).map_err(WriteFailed);
    let (title, topics) = (escaped(title), by_topic(marks));
    let is_shown = |change: &Change| marks.iter().any(|mark| mark.telling_change() == *change);
    // A handed-out exercise has no answer to draw.
    let answer = |change: Change| {
        let address = drawn(marker.task.answer_in(change).ok()?)?;
        Some(format!(".answer{} {{ background-image: url({address}); }}\n", change as usize))
    };
    let answers: String = Change::ALL.into_iter().filter(is_shown).filter_map(answer).collect();
    write(format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n\
         <title>Marks: {title}</title>\n<style>\n{}{answers}</style>\n<h1>Marks: {title}</h1>\n<p>{}.</p>\n<table>\n",
        include_str!("report.css"),
        tally(marks),
    ))?;
    for (index, (topic, members)) in topics.iter().enumerate() {
        write(format!("<tr><td>{}<td><a href=\"#topic{index}\">{}</a>\n", members.len(), escaped(topic)))?;
    }
    write("</table>\n".into())?;
    let mut done = 0;
    for (index, (topic, members)) in topics.iter().enumerate() {
        write(format!("<h2 id=\"topic{index}\">{} ({})</h2>\n", escaped(topic), members.len()))?;
        for some in members.chunks(AT_ONCE).take_while(|_| !progress.is_cancelled()) {
            let of = |&student: &usize| article(marker, student, &marks[student], !answers.is_empty());
            write(parallel::map(some, of).concat())?;
            done += some.len();
            progress.set(done as f32 / marks.len() as f32);
        }
    }
    Ok(write("</html>\n".into())?)
}

fn article(marker: &Marker, student: usize, mark: &Mark, has_answer: bool) -> String {
    let work = (mark.verdict != Verdict::Unreadable).then(|| marker.work(student, mark)).flatten();
    let change = mark.telling_change();
    let picture = work.as_ref().filter(|_| mark.verdict >= Verdict::Wrong).and_then(|work| match work {
        Work::Shader(code) => drawn(marker.task.drawing_in(change, &code.submission).ok()?),
        Work::Picture(entry) => {
            let picture = import::picture(&entry.read(limits::FILE_BYTES).ok()?).ok()?;
            let size = UVec2::from(picture.dimensions());
            let size = (size * SIDE / size.max_element()).max(UVec2::ONE);
            address(&imageops::thumbnail(&picture, size.x, size.y))
        }
    });
    let mut html = String::from("<article>\n");
    if let Some(address) = picture {
        let when = if change == Change::None { String::new() } else { format!(", when {}", change.clause()) };
        html += &format!(
            "<figure><img alt=\"\" src=\"{address}\"><figcaption>Theirs{when}</figcaption></figure>\n"
        );
        if has_answer {
            let class = change as usize;
            html += &format!(
                "<figure><span class=\"answer{class}\"></span><figcaption>The answer</figcaption></figure>\n"
            );
        }
    }
    let part = |&(part, _): &(Part, _)| {
        format!(" · {} <span class=\"{1}\">{1}</span>", part.name(), mark.part(part))
    };
    html += &format!(
        "<div>\n<h3>{}</h3>\n<p><b class=\"{}\">{}</b>{}</p>\n<p>{}</p>\n",
        escaped(&mark.name),
        mark.verdict.name(),
        mark.verdict.title(),
        mark.grade.parts.iter().map(part).collect::<String>(),
        escaped(&mark.comments()),
    );
    for note in &mark.findings {
        let fix =
            note.fix.as_ref().map(|fix| format!("\n<span class=\"correct\">fix: {}</span>", escaped(fix)));
        let (sentence, code) = (note.sentence(), escaped(&note.code));
        html += &format!("<p>{}</p>\n<pre>{code}{}</pre>\n", escaped(&sentence), fix.unwrap_or_default());
    }
    if let Some(Work::Shader(code)) = &work {
        for (name, text) in code.files.iter().zip(&code.submission.texts) {
            let Some(text) = text else { continue };
            let numbered = (1..).zip(text.lines()).map(|(number, line)| format!("{number:>3}  {line}\n"));
            let mut listing: String = numbered.collect();
            if let Some((end, _)) = listing.char_indices().nth(LONGEST_LISTING) {
                listing.replace_range(end.., "…");
            }
            html += &format!(
                "<details><summary>{}</summary><pre>{}</pre></details>\n",
                escaped(name),
                escaped(&listing)
            );
        }
    }
    html + "</div>\n</article>\n"
}

fn drawn(left: Side) -> Option<String> {
    address(&reference::picture(&Stage { left, right: None }, &Lens::whole(UVec2::splat(SIDE)), 1).ok()?)
}

fn address(picture: &RgbaImage) -> Option<String> {
    let mut png = Cursor::new(Vec::new());
    picture.write_to(&mut png, ImageFormat::Png).ok()?;
    Some(format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png.into_inner())))
}
