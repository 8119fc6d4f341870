//! The OCR's lines made uniform: text in logical order, and glyph positions along the baseline.

use super::geometry::{Envelope, Frame, Point, corners, extent, median};
use super::text::bidi::{from_display_order, rtl_surplus};
use super::text::letters::width;

/// Left, top, right, bottom. NaN where the file gives none.
pub type Bounds = [f32; 4];

/// A line as the OCR file has it. The boxes go with the characters of `text`, one to one.
#[derive(Debug, Clone, Default)]
pub struct OcrLine {
    pub text: Vec<char>,
    pub polygon: Vec<Point>,
    pub baseline: Vec<Point>,
    pub glyph_boxes: Vec<Bounds>,
    pub word_boxes: Vec<Bounds>,
    /// Leave the line unmatched.
    pub excluded: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    LeftToRight,
    RightToLeft,
    TopToBottom,
}

/// Where a character is along the line, as far as the OCR says.
#[derive(Debug, Clone, Copy, Default)]
pub struct Glyph {
    pub start: Option<f32>,
    pub end: Option<f32>,
    /// `start`, or `end`, is the edge of an OCR word's box, which is surer than a glyph's.
    pub starts_word: bool,
    pub ends_word: bool,
}

impl Glyph {
    pub fn middle(&self) -> Option<f32> {
        Some((self.start.or(self.end)? + self.end.or(self.start)?) / 2.0)
    }
}

/// Where a line is.
#[derive(Debug, Clone)]
pub struct Shape {
    pub frame: Frame,
    pub envelope: Envelope,
    pub height: f32,
    /// The width of an `n`.
    pub pitch: f32,
}

#[derive(Debug, Clone)]
pub struct Line {
    pub text: Vec<char>,
    pub glyphs: Vec<Glyph>,
    pub direction: Direction,
    /// None if the line is excluded or has no place on the page.
    pub shape: Option<Shape>,
    /// The OCR gave no positions inside the line.
    pub estimated: bool,
}

#[derive(Debug, Clone)]
pub struct Reading {
    pub lines: Vec<Line>,
    /// The glyphs are places where a network fired, not boxes round the letters.
    pub points: bool,
    usual_height: f32,
}

fn known(bounds: &Bounds) -> bool {
    bounds.iter().all(|value| value.is_finite())
}

fn centre(bounds: &Bounds) -> Point {
    [(bounds[0] + bounds[2]) / 2.0, (bounds[1] + bounds[3]) / 2.0]
}

impl OcrLine {
    fn outline(&self) -> Vec<Point> {
        if self.polygon.len() >= 3 {
            return self.polygon.clone();
        }
        let boxes = self.word_boxes.iter().chain(&self.glyph_boxes).filter(|bounds| known(bounds));
        let points: Vec<Point> =
            boxes.flat_map(|&bounds| corners(bounds)).chain(self.polygon.iter().copied()).collect();
        let [(left, right), (top, bottom)] =
            [0, 1].map(|axis| extent(points.iter().map(|point| point[axis])));
        if points.is_empty() { points } else { corners([left, top, right, bottom]).to_vec() }
    }

    /// Above 1 for a line that is taller than wide.
    fn tallness(&self) -> f32 {
        let points = if self.baseline.len() >= 2 { self.baseline.clone() } else { self.outline() };
        let [(left, right), (top, bottom)] =
            [0, 1].map(|axis| extent(points.iter().map(|point| point[axis])));
        (bottom - top) / (right - left).max(1.0)
    }

    /// The baseline, or else a line through the middle of the outline.
    fn axis(&self, outline: &[Point], page_is_vertical: bool) -> Option<Vec<Point>> {
        if Frame::new(&self.baseline, false).is_some() {
            return Some(self.baseline.clone());
        }
        // A box of a character or two has no direction of its own.
        let (tallness, short) = (self.tallness(), (1..=2).contains(&self.text.len()));
        let vertical =
            if short || (0.6..1.7).contains(&tallness) { page_is_vertical } else { tallness > 1.0 };
        let level = Frame::new(&[[0.0, 0.0], if vertical { [0.0, 1.0] } else { [1.0, 0.0] }], false)?;
        let envelope = Envelope::new(&outline.iter().map(|&point| level.project(point)).collect::<Vec<_>>())?;
        let middle = |share: f32| {
            let s = envelope.start + share * (envelope.end - envelope.start);
            level.unproject([s, (envelope.at(s).0 + envelope.at(s).1) / 2.0])
        };
        Some(vec![middle(0.15), middle(0.85)])
    }

    /// Positive if the characters, in the file's order, move along the frame; 0 if nothing says.
    fn progress(&self, frame: &Frame) -> f32 {
        let along = |boxes: &[Bounds]| {
            let places: Vec<f32> =
                boxes.iter().filter(|b| known(b)).map(|b| frame.project(centre(b))[0]).collect();
            places
                .windows(2)
                .filter(|pair| pair[0] != pair[1])
                .map(|pair| (pair[1] - pair[0]).signum())
                .sum::<f32>()
        };
        along(&self.glyph_boxes) + along(&self.word_boxes)
    }
}

/// Boxes tile a word; points leave most of it bare.
fn glyphs_are_points(lines: &[OcrLine]) -> bool {
    let pairs = lines.iter().flat_map(|line| line.glyph_boxes.windows(2).step_by(3));
    let cover = pairs.filter(|pair| pair.iter().all(known)).filter_map(|pair| {
        let [a, b] = [centre(&pair[0]), centre(&pair[1])];
        let axis = usize::from((b[1] - a[1]).abs() > (b[0] - a[0]).abs());
        let advance = (b[axis] - a[axis]).abs();
        (advance > 0.0).then(|| (pair[0][axis + 2] - pair[0][axis]) / advance)
    });
    median(cover).is_some_and(|cover| cover < 0.55)
}

impl Reading {
    /// `reads_backwards` says whether right-to-left text without positions is in display order.
    pub fn new(ocr: &[OcrLine], reads_backwards: impl FnOnce(&[&[char]]) -> bool) -> Self {
        let points = glyphs_are_points(ocr);
        let page_is_vertical =
            median(ocr.iter().map(OcrLine::tallness).filter(|t| t.is_finite())).is_some_and(|t| t > 1.0);
        let surplus: Vec<isize> = ocr.iter().map(|line| rtl_surplus(&line.text)).collect();
        let page_is_rtl = surplus.iter().sum::<isize>() > 0;
        let outlines: Vec<Vec<Point>> = ocr.iter().map(OcrLine::outline).collect();
        let axes: Vec<Vec<Point>> = ocr
            .iter()
            .zip(&outlines)
            .map(|(line, outline)| line.axis(outline, page_is_vertical).unwrap_or_default())
            .collect();
        let progress: Vec<f32> = ocr
            .iter()
            .zip(&axes)
            .map(|(line, axis)| Frame::new(axis, false).map_or(0.0, |f| line.progress(&f)))
            .collect();

        let rtl_lines = || (0..ocr.len()).filter(|&index| surplus[index] > 0);
        let rightwards: f32 = rtl_lines().map(|index| progress[index]).sum();
        let texts: Vec<&[char]> = rtl_lines().map(|index| &ocr[index].text[..]).collect();
        let display_order =
            rightwards > 0.0 || rightwards == 0.0 && !texts.is_empty() && reads_backwards(&texts);

        let mut lines: Vec<Line> = (0..ocr.len())
            .map(|index| {
                let line = &ocr[index];
                let rtl = surplus[index] > 0 || surplus[index] == 0 && page_is_rtl;
                let displayed =
                    if rtl && progress[index].abs() > 2.0 { progress[index] > 0.0 } else { display_order };
                let order = match displayed && !line.text.is_empty() {
                    true => from_display_order(&line.text, rtl),
                    false => line.text.iter().copied().enumerate().collect(),
                };
                // Upside-down and upward lines run against the frame too.
                let frame =
                    Frame::new(&axes[index], rtl || progress[index] < -1.0).filter(|_| !line.excluded);
                read_line(line, &order, frame, &outlines[index], rtl, points)
            })
            .collect();
        settle_pitches(&mut lines);
        let heights = lines
            .iter()
            .filter(|line| line.text.len() > 8)
            .filter_map(|line| Some(line.shape.as_ref()?.height));
        Self { usual_height: median(heights).unwrap_or(f32::INFINITY), lines, points }
    }

    /// How many rows of the usual writing a line's outline has room for. Segmenters merge rows.
    pub fn rows_in(&self, line: usize) -> usize {
        /// Rows are about this many of their heights apart.
        const LEADING: f32 = 1.2;
        let height = self.lines[line].shape.as_ref().map_or(0.0, |shape| shape.height);
        (((height / self.usual_height - 1.0) / LEADING).round() as usize).saturating_add(1).min(20)
    }

    /// Appends a line that the OCR does not have, and returns its index.
    pub fn add_line(&mut self, shape: Shape, direction: Direction) -> usize {
        self.lines.push(Line {
            text: Vec::new(),
            glyphs: Vec::new(),
            direction,
            shape: Some(shape),
            estimated: true,
        });
        self.lines.len() - 1
    }

    /// Appends one of the rows of a line that holds several.
    pub fn add_row_of(&mut self, line: usize, row: usize) -> Option<usize> {
        let (whole, rows) = (self.lines[line].shape.as_ref()?, self.rows_in(line) as f32);
        let (top, height) = (whole.envelope.typical().0, whole.height / rows);
        let bounds = [
            whole.envelope.start,
            top + row as f32 * height,
            whole.envelope.end,
            top + (row + 1) as f32 * height,
        ];
        let shape = Shape { envelope: Envelope::new(&corners(bounds))?, height, ..whole.clone() };
        Some(self.add_line(shape, self.lines[line].direction))
    }
}

fn read_line(
    ocr: &OcrLine,
    order: &[(usize, char)],
    frame: Option<Frame>,
    outline: &[Point],
    rtl: bool,
    points: bool,
) -> Line {
    let text: Vec<char> = order.iter().map(|item| item.1).collect();
    let direction = match &frame {
        _ if rtl => Direction::RightToLeft,
        Some(frame) if frame.is_vertical() => Direction::TopToBottom,
        _ => Direction::LeftToRight,
    };
    let mut line =
        Line { glyphs: vec![Glyph::default(); text.len()], text, direction, shape: None, estimated: true };
    let Some(frame) = frame else { return line };
    let projected: Vec<Point> = outline.iter().map(|&point| frame.project(point)).collect();
    let Some(mut envelope) = Envelope::new(&projected).or_else(|| around_baseline(ocr, &frame, &line.text))
    else {
        return line;
    };
    let spread =
        |bounds: Bounds, axis: usize| extent(corners(bounds).map(|corner| frame.project(corner)[axis]));
    for (glyph, &(index, _)) in line.glyphs.iter_mut().zip(order) {
        if let Some(bounds) = ocr.glyph_boxes.get(index).filter(|bounds| known(bounds)) {
            let (start, end) =
                if points { [frame.project(centre(bounds))[0]; 2].into() } else { spread(*bounds, 0) };
            (glyph.start, glyph.end, line.estimated) = (Some(start), Some(end), false);
        }
    }
    // The box of a word of points is only their hull, and says nothing more.
    if line.estimated || !points {
        let word_box =
            |item: &(usize, char)| ocr.word_boxes.get(item.0).copied().filter(|b| known(b) && item.1 != ' ');
        let (mut at, mut last_box) = (0, None);
        for word in order.chunk_by(|a, b| word_box(a) == word_box(b)) {
            let glyphs = &mut line.glyphs[at..at + word.len()];
            at += word.len();
            let Some(bounds) = word_box(&word[0]) else {
                continue;
            };
            let (start, end) = spread(bounds, 0);
            if word_box(&order[0]) == Some(bounds)
                && word_box(&order[order.len() - 1]) == Some(bounds)
                && word.len() < order.len()
            {
                continue; // One box for all the words is the line's box again.
            }
            for glyph in glyphs.iter_mut() {
                [glyph.start, glyph.end] =
                    [glyph.start, glyph.end].map(|edge| edge.map(|s| s.max(start).min(end)));
            }
            (glyphs[0].start, glyphs[0].starts_word) = (Some(start), true);
            (glyphs[word.len() - 1].end, glyphs[word.len() - 1].ends_word) = (Some(end), true);
            let (top, bottom) = spread(bounds, 1);
            // Leaves room for an ascender or a dot that the OCR missed.
            let slack = 0.25 * (bottom - top);
            envelope.narrow(start, end, top - slack, bottom + slack);
            line.estimated &= last_box.replace(bounds).is_none();
        }
    }
    let (top, bottom) = envelope.typical();
    line.shape = Some(Shape { frame, envelope, height: bottom - top, pitch: f32::NAN });
    line
}

/// An outline for a line that has only a baseline, as tall as its letters' width suggests.
fn around_baseline(ocr: &OcrLine, frame: &Frame, text: &[char]) -> Option<Envelope> {
    let (start, end) = extent(ocr.baseline.iter().map(|&point| frame.project(point)[0]));
    let pitch = (end - start) / (0..text.len()).map(|at| width(text, at)).sum::<f32>().max(1.0);
    let (top, bottom) = if frame.is_vertical() { (-1.2, 1.2) } else { (-1.7, 0.7) };
    Envelope::new(&corners([start, top * pitch, end, bottom * pitch]))
}

/// The width of an `n` on a line, measured over a few characters at a time, so that the wide gaps
/// of forms and chant do not count. Also how many measurements that rests on.
fn measure_pitch(line: &Line, shape: &Shape) -> (f32, usize) {
    const SPAN: usize = 3;
    let mut samples = Vec::new();
    let (mut run, mut word_start) = (Vec::<(f32, f32)>::new(), None);
    let mut written = 0.0;
    for (at, glyph) in line.glyphs.iter().enumerate() {
        let own = width(&line.text, at);
        if glyph.starts_word {
            word_start = glyph.start.map(|s| (s, written));
        }
        if let (true, Some((s, before)), Some(end)) = (glyph.ends_word, word_start, glyph.end) {
            samples.push((end - s) / (written + own - before).max(0.5));
        } else if let (None, Some(s)) = (word_start, glyph.middle()) {
            run.push((s, written + own / 2.0));
        }
        written += own;
    }
    samples.extend(run.windows(SPAN + 1).map(|w| (w[SPAN].0 - w[0].0).abs() / (w[SPAN].1 - w[0].1).max(0.5)));
    let whole = (shape.envelope.end - shape.envelope.start) / written.max(1.0);
    let count = if samples.is_empty() { line.text.len() / SPAN } else { samples.len() };
    (median(samples).filter(|&pitch| pitch > 0.0).unwrap_or(whole), count)
}

/// A short line says little about its pitch, so it leans on the page's ratio of pitch to height.
fn settle_pitches(lines: &mut [Line]) {
    /// The page's ratio counts as this many measurements.
    const PAGE_WEIGHT: f32 = 1.5;
    let measured: Vec<Option<(f32, usize)>> =
        lines.iter().map(|line| Some(measure_pitch(line, line.shape.as_ref()?))).collect();
    let ratios = lines.iter().zip(&measured).filter_map(|(line, &measured)| {
        let (pitch, count) = measured?;
        (count >= 3).then_some(pitch / line.shape.as_ref()?.height)
    });
    let ratio = median(ratios).unwrap_or(0.4);
    for (line, measured) in lines.iter_mut().zip(measured) {
        if let (Some(shape), Some((pitch, count))) = (&mut line.shape, measured) {
            let trust = count as f32 / (count as f32 + PAGE_WEIGHT);
            shape.pitch = (pitch.powf(trust) * (ratio * shape.height).powf(1.0 - trust)).max(0.5);
        }
    }
}
