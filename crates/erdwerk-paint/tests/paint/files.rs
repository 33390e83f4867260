//! PNG and GIF files, read back by another decoder.

use std::io::Cursor;
use std::time::Duration;

use erdwerk_paint::{Gif, PictureError, RgbaImage, encode_png};
use image::AnimationDecoder;
use image::codecs::gif::GifDecoder;

const FRAME: Duration = erdwerk_landscape::Landscape::FRAME;

/// A white square at `x` on a background of thousands of colours.
fn square_at(x: u32) -> RgbaImage {
    RgbaImage::from_fn(120, 80, |px, py| match (x..x + 8).contains(&px) && (30..38).contains(&py) {
        true => [255; 4].into(),
        false => [(px * 2) as u8, (py * 3) as u8, 90, 255].into(),
    })
}

fn encode(frames: &[RgbaImage]) -> Vec<u8> {
    let mut gif = Gif::new();
    frames.iter().for_each(|frame| gif.push(frame, FRAME).unwrap());
    gif.finish().unwrap()
}

fn decode(bytes: &[u8]) -> Vec<image::Frame> {
    GifDecoder::new(Cursor::new(bytes)).unwrap().into_frames().collect_frames().unwrap()
}

#[test]
fn a_png_keeps_every_pixel() {
    let picture = square_at(5);
    let decoded = image::load_from_memory(&encode_png(&picture).unwrap()).unwrap();
    assert_eq!(decoded.to_rgba8(), picture);
}

#[test]
fn a_png_needs_pixels_and_leaves_out_the_spare_bytes_of_its_buffer() {
    assert!(encode_png(&RgbaImage::new(0, 3)).is_err());
    let roomy = RgbaImage::from_raw(1, 1, vec![7; 16]).unwrap();
    let decoded = image::load_from_memory(&encode_png(&roomy).unwrap()).unwrap();
    assert_eq!(decoded.as_bytes(), [7; 4]);
}

#[test]
fn every_gif_frame_is_close_to_its_picture() {
    let pictures: Vec<_> = (0..25).map(|n| square_at(n * 4)).collect();
    let frames = decode(&encode(&pictures));
    assert_eq!(frames.len(), pictures.len());
    for (frame, picture) in frames.iter().zip(&pictures) {
        let errors = frame.buffer().iter().zip(picture.iter()).map(|(a, b)| a.abs_diff(*b));
        let errors: Vec<_> = errors.map(usize::from).collect();
        let (worst, mean) =
            (errors.iter().max().unwrap(), errors.iter().sum::<usize>() / errors.len());
        // 255 colours lie about 15 apart in this picture, and dithering reaches the next diagonal.
        assert!(*worst <= 24 && mean <= 3, "channels are off by {mean}, and up to {worst}");
    }
}

#[test]
fn what_stands_still_is_stored_once() {
    let pictures: Vec<_> = (0..25).map(|n| square_at(n * 4)).collect();
    assert!(encode(&pictures).len() < 3 * encode(&pictures[..1]).len());
}

#[test]
fn identical_frames_merge_and_the_total_time_is_kept() {
    let pictures: Vec<_> = (0..50).map(|n| square_at(n / 2)).collect();
    let frames = decode(&encode(&pictures));
    assert_eq!(frames.len(), 25);
    assert_eq!(
        frames.iter().map(|frame| Duration::from(frame.delay())).sum::<Duration>(),
        50 * FRAME
    );
}

#[test]
fn transparent_pixels_turn_white() {
    let frames = decode(&encode(&[RgbaImage::new(2, 2)]));
    assert_eq!(frames[0].buffer().get_pixel(1, 1).0, [255; 4]);
}

#[test]
fn impossible_gifs_are_refused() {
    assert!(matches!(Gif::new().finish(), Err(PictureError::NoFrames)));
    for width in [0, 70_000] {
        let refusal = Gif::new().push(&RgbaImage::new(width, 1), FRAME);
        assert!(matches!(refusal, Err(PictureError::GifSize(_))));
    }
    let mut gif = Gif::new();
    gif.push(&RgbaImage::new(4, 4), FRAME).unwrap();
    let refusal = gif.push(&RgbaImage::new(4, 5), FRAME).unwrap_err();
    assert_eq!(refusal.to_string(), "a frame of 4x5 follows frames of 4x4");
}

#[test]
fn written_indices_are_read_back_and_a_bitmap_keeps_its_other_bytes() {
    use erdwerk_paint::{IndexedPicture, encode_indexed_bmp, replace_indices};
    let read = |bytes: &[u8]| IndexedPicture::decode("Map".as_ref(), bytes).unwrap();
    let (size, palette) = ([3, 2], [[9, 8, 7]; 256]);
    let first = encode_indexed_bmp(size, &[1, 2, 3, 4, 5, 200], &palette).unwrap();
    assert_eq!(read(&first).indices(), [1, 2, 3, 4, 5, 200]);
    assert_eq!(first[10..14], 1078_u32.to_le_bytes(), "the games need all 256 colours");

    let changed = [1, 2, 77, 4, 5, 200];
    let second = replace_indices(&first, size, &changed, &[[0; 3]; 256]).unwrap();
    assert_eq!(read(&second).indices(), changed);
    assert_eq!(first.iter().zip(&second).filter(|(old, new)| old != new).count(), 1);
    let png = replace_indices(b"\x89PNG", size, &changed, &palette).unwrap();
    assert_eq!((read(&png).size(), read(&png).indices()), (size, &changed[..]));
}
