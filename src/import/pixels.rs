//! PNG and JPEG files to upright 8-bit RGBA.
//!
//! `DynamicImage` would convert, turn and scale too, but it compiles each step for ten pixel types
//! and scales through a float copy: too large for the web download, and for a phone's memory.

use super::{check_size, reserve};
use crate::error::{Error, Result};
use crate::limits;
use glam::Vec4;
use image::codecs::{jpeg::JpegDecoder, png::PngDecoder};
use image::metadata::Orientation;
use image::{ImageDecoder, ImageError, ImageFormat, Limits, RgbaImage};
use std::io::Cursor;

/// An image for use as a map. A side longer than `limits::MAP_SIDE` is scaled down to that.
pub fn map(bytes: &[u8]) -> Result<RgbaImage> {
    decode(bytes)?.into_rgba(limits::MAP_SIDE)
}

/// An image at its full size.
pub fn picture(bytes: &[u8]) -> Result<RgbaImage> {
    decode(bytes)?.into_rgba(u32::MAX)
}

/// 8-bit samples in the file's order, and how to walk them so that the picture is upright.
struct Decoded {
    samples: Vec<u8>,
    channels: usize,
    size: [u32; 2],
    top_left: isize,
    /// How far, in pixels, the neighbours to the right and below are.
    steps: [isize; 2],
}

fn decode(bytes: &[u8]) -> Result<Decoded> {
    check_size(bytes)?;
    let mut decoder = decoder(bytes)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > limits::IMAGE_PIXELS {
        let limit = limits::IMAGE_PIXELS / 1_000_000;
        return Err(Error::Input(format!("{width}×{height} is more than the limit of {limit} megapixels")));
    }
    let orientation = decoder.orientation().map_err(damaged)?;
    let (color, length) = (decoder.color_type(), decoder.total_bytes() as usize);
    let mut samples = Vec::new();
    reserve(&mut samples, length)?;
    samples.resize(length, 0);
    decoder.read_image_boxed(&mut samples).map_err(damaged)?;
    if color.bytes_per_pixel() > color.channel_count() {
        narrow(&mut samples);
    }

    let row = width as isize;
    let (size, steps) = match orientation {
        Orientation::NoTransforms => ([width, height], [1, row]),
        Orientation::FlipHorizontal => ([width, height], [-1, row]),
        Orientation::FlipVertical => ([width, height], [1, -row]),
        Orientation::Rotate180 => ([width, height], [-1, -row]),
        Orientation::Rotate90 => ([height, width], [-row, 1]),
        Orientation::Rotate270 => ([height, width], [row, -1]),
        Orientation::Rotate90FlipH => ([height, width], [row, 1]),
        Orientation::Rotate270FlipH => ([height, width], [-row, -1]),
    };
    let top_left = (0..2).map(|axis| (size[axis] as isize - 1) * (-steps[axis]).max(0)).sum();
    Ok(Decoded { samples, channels: color.channel_count().into(), size, top_left, steps })
}

fn decoder(bytes: &[u8]) -> Result<Box<dyn ImageDecoder + '_>> {
    let source = Cursor::new(bytes);
    match image::guess_format(bytes) {
        Ok(ImageFormat::Png) => {
            Ok(Box::new(PngDecoder::with_limits(source, Limits::default()).map_err(damaged)?))
        }
        Ok(ImageFormat::Jpeg) => Ok(Box::new(JpegDecoder::new(source).map_err(damaged)?)),
        Ok(other) => Err(Error::Input(format!("this image is {other:?}: save it as PNG or JPEG"))),
        Err(_) => Err(Error::input("not a PNG or JPEG image")),
    }
}

fn damaged(cause: ImageError) -> Error {
    Error::Input(format!("the image is damaged or cut short ({})", cause.to_string().trim()))
}

/// Rounds 16-bit samples to 8 bits, in place.
fn narrow(samples: &mut Vec<u8>) {
    let count = samples.len() / 2;
    for at in 0..count {
        let wide = u16::from_ne_bytes([samples[2 * at], samples[2 * at + 1]]);
        samples[at] = ((u32::from(wide) + 128) / 257) as u8;
    }
    samples.truncate(count);
    samples.shrink_to_fit();
}

impl Decoded {
    fn into_rgba(self, longest_side: u32) -> Result<RgbaImage> {
        let [width, height] = self.size.map(|side| side.min(longest_side));
        let mut pixels = Vec::new();
        reserve(&mut pixels, 4 * width as usize * height as usize)?;
        if [width, height] == self.size {
            for y in 0..height {
                (0..width).for_each(|x| pixels.extend_from_slice(&self.pixel(x, y)));
            }
        } else {
            let columns: Vec<Span> = (0..width).map(|x| Span::new(x, width, self.size[0])).collect();
            for row in (0..height).map(|y| Span::new(y, height, self.size[1])) {
                columns.iter().for_each(|column| pixels.extend_from_slice(&self.average(column, &row)));
            }
        }
        Ok(RgbaImage::from_raw(width, height, pixels).expect("every pixel was written"))
    }

    #[inline]
    fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        let index = self.top_left + x as isize * self.steps[0] + y as isize * self.steps[1];
        match self.samples[index as usize * self.channels..][..self.channels] {
            [r, g, b] => [r, g, b, 255],
            [r, g, b, a] => [r, g, b, a],
            [grey, a] => [grey, grey, grey, a],
            ref grey => [grey[0], grey[0], grey[0], 255],
        }
    }

    fn average(&self, column: &Span, row: &Span) -> [u8; 4] {
        let mut sum = Vec4::ZERO;
        for (y, down) in row.shares() {
            for (x, across) in column.shares() {
                let [r, g, b, a] = self.pixel(x, y);
                sum += Vec4::new(r.into(), g.into(), b.into(), a.into()) * (across * down);
            }
        }
        sum.to_array().map(|level| (level + 0.5) as u8)
    }
}

/// The source pixels that one pixel of a smaller image covers, along one axis.
struct Span {
    first: u32,
    last: u32,
    /// The shares of the span that its first pixel, its last and each one between have.
    shares: [f32; 3],
}

impl Span {
    fn new(index: u32, side: u32, source_side: u32) -> Self {
        // In units that make both images' pixels whole: `pixel` for a source one, `span` for ours.
        let (pixel, span) = (u64::from(side), u64::from(source_side));
        let (start, end) = (u64::from(index) * span, u64::from(index + 1) * span);
        let (first, last) = (start / pixel, (end - 1) / pixel);
        let covered = [(first + 1) * pixel - start, end - last * pixel, pixel];
        Self { first: first as u32, last: last as u32, shares: covered.map(|part| part as f32 / span as f32) }
    }

    fn shares(&self) -> impl Iterator<Item = (u32, f32)> + '_ {
        let [first, last, between] = self.shares;
        (self.first..self.last + 1).map(move |at| match at {
            _ if at == self.first => (at, first),
            _ if at == self.last => (at, last),
            _ => (at, between),
        })
    }
}
