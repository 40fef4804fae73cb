//! PNG, JPEG, BMP and TGA files to upright 8-bit RGBA.

use super::PictureError;
use super::{check_size, reserve};
use crate::error::{Error, Result};
use crate::limits;
use image::codecs::{bmp::BmpDecoder, png::PngDecoder, tga::TgaDecoder};
use image::metadata::Orientation;
use image::{imageops, DynamicImage, GrayImage, ImageDecoder, ImageError, ImageFormat, ImageResult, Limits};
use image::{RgbImage, RgbaImage};
use jpeg_decoder::PixelFormat;
use std::fmt::Display;
use std::io::Cursor;

/// An image for use as a map. A side longer than `limits::MAP_SIDE` is scaled down to that.
pub fn map(bytes: &[u8]) -> Result<RgbaImage> {
    decode(bytes, limits::MAP_SIDE)
}

/// An image at its full size.
pub fn picture(bytes: &[u8]) -> Result<RgbaImage> {
    decode(bytes, u32::MAX)
}

fn decode(bytes: &[u8], longest_side: u32) -> Result<RgbaImage> {
    check_size(bytes)?;
    let (mut image, orientation) = match image::guess_format(bytes) {
        Ok(ImageFormat::Png) => read(PngDecoder::with_limits(Cursor::new(bytes), Limits::default()))?,
        Ok(ImageFormat::Bmp) => read(BmpDecoder::new(Cursor::new(bytes)))?,
        _ if is_tga(bytes) => read(TgaDecoder::new(Cursor::new(bytes)))?,
        Ok(ImageFormat::Jpeg) => jpeg(bytes)?,
        Ok(other) => return Err(PictureError::OtherFormat(other).into()),
        Err(_) => return Err(PictureError::UnknownFormat.into()),
    };
    let (width, height) = (image.width(), image.height());
    if width.max(height) > longest_side {
        image = imageops::thumbnail(&image, width.min(longest_side), height.min(longest_side)).into();
    }
    image.apply_orientation(orientation);
    Ok(image.into_rgba8())
}

/// TGA has no signature, so this asks whether the header's palette flag, image type and depth make sense.
fn is_tga(bytes: &[u8]) -> bool {
    matches!(bytes, [_, 0 | 1, 1..=3 | 9..=11, ..]) && matches!(bytes.get(16), Some(8 | 15 | 16 | 24 | 32))
}

fn read(decoder: ImageResult<impl ImageDecoder>) -> Result<(DynamicImage, Orientation)> {
    let refusal = |cause| match cause {
        ImageError::Limits(_) => PictureError::TooManyPixels(None).into(),
        _ => damaged(cause),
    };
    let mut decoder = decoder.map_err(refusal)?;
    let (width, height) = decoder.dimensions();
    check_pixels(width, height, decoder.color_type().bytes_per_pixel().into())?;
    let orientation = decoder.orientation().map_err(refusal)?;
    Ok((DynamicImage::from_decoder(decoder).map_err(refusal)?, orientation))
}

/// `image`'s own JPEG decoder adds 80 kB more to the web download, and passes half a file as whole.
fn jpeg(bytes: &[u8]) -> Result<(DynamicImage, Orientation)> {
    let mut decoder = jpeg_decoder::Decoder::new(bytes);
    decoder.read_info().map_err(damaged)?;
    let info = decoder.info().ok_or_else(|| damaged("it has no frame"))?;
    let (width, height) = (info.width.into(), info.height.into());
    // Once as separate planes, and once as pixels.
    check_pixels(width, height, 2 * info.pixel_format.pixel_bytes())?;
    let samples = decoder.decode().map_err(damaged)?;
    let image = match info.pixel_format {
        PixelFormat::L8 => GrayImage::from_raw(width, height, samples).map(DynamicImage::from),
        PixelFormat::RGB24 => RgbImage::from_raw(width, height, samples).map(DynamicImage::from),
        PixelFormat::CMYK32 => RgbImage::from_raw(width, height, lights(&samples)).map(DynamicImage::from),
        PixelFormat::L16 => return Err(PictureError::DeepJpeg.into()),
    };
    let orientation = decoder.exif_data().and_then(Orientation::from_exif_chunk);
    Ok((
        image.ok_or_else(|| damaged("pixels are missing"))?,
        orientation.unwrap_or(Orientation::NoTransforms),
    ))
}

/// The red, green and blue that each pixel's four inks let through.
fn lights(inks: &[u8]) -> Vec<u8> {
    let through = |ink: u8, black: u8| (u16::from(255 - ink) * u16::from(255 - black) / 255) as u8;
    inks.chunks_exact(4).flat_map(|cmyk| [0, 1, 2].map(|ink| through(cmyk[ink], cmyk[3]))).collect()
}

fn check_pixels(width: u32, height: u32, bytes_each: usize) -> Result<()> {
    let count = u64::from(width) * u64::from(height);
    if count > limits::IMAGE_PIXELS {
        return Err(PictureError::TooManyPixels(Some([width, height])).into());
    }
    // The decoders abort when memory runs out, so ask for it first.
    reserve::<u8>(std::hint::black_box(&mut Vec::new()), count as usize * bytes_each)
}

fn damaged(cause: impl Display) -> Error {
    PictureError::Damaged(cause.to_string().trim().into()).into()
}
