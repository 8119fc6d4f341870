use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::page::geometry::{corners, extents};

const SIZE: [usize; 2] = [1000, 700];
const LEADING: usize = 40;

/// A page of block letters. Rows are given by number, and places along them in pixels.
struct Drawing {
    pixels: Vec<u8>,
    lines: Vec<OcrLine>,
    zones: Vec<Option<Zone>>,
}

fn level(row: usize) -> usize {
    80 + LEADING * row
}

impl Drawing {
    fn new() -> Self {
        Self { pixels: vec![220; SIZE[0] * SIZE[1]], lines: Vec::new(), zones: Vec::new() }
    }

    fn fill(&mut self, [left, top, right, bottom]: [usize; 4]) {
        (top..bottom).for_each(|y| self.pixels[y * SIZE[0]..][left..right].fill(30));
    }

    /// Writing that no line holds.
    fn write(&mut self, row: usize, start: usize, end: usize) {
        (start..end).step_by(10).for_each(|x| self.fill([x + 1, level(row) - 16, x + 9, level(row)]));
    }

    /// Writing with its line. Returns the line's index.
    fn line(&mut self, row: usize, start: usize, end: usize) -> usize {
        self.write(row, start, end);
        let [start, end, y] = [start, end, level(row)].map(|value| value as f32);
        let polygon = corners([start, y - 28.0, end, y + 12.0]).to_vec();
        self.lines.push(OcrLine { polygon, baseline: vec![[start, y], [end, y]], ..OcrLine::default() });
        self.zones.push(Some(Zone::default()));
        self.lines.len() - 1
    }

    fn column(&mut self, rows: impl IntoIterator<Item = usize>, start: usize, end: usize) -> Vec<usize> {
        rows.into_iter().map(|row| self.line(row, start, end)).collect()
    }

    fn options(&self) -> Options<'_> {
        let image = Image { pixels: &self.pixels, width: SIZE[0], height: SIZE[1], scale: [1.0; 2] };
        Options { image: Some(image), ..Options::default() }
    }

    fn mended(&self) -> Vec<MendedRow> {
        mend(&self.lines, &self.zones, &self.options())
    }

    fn rows(&self, options: &Options) -> Vec<Vec<usize>> {
        mend(&self.lines, &self.zones, options).into_iter().map(|row| row.lines).collect()
    }

    fn order(&self, options: &Options) -> Vec<usize> {
        self.rows(options).concat()
    }

    fn is_left_alone(&self) -> bool {
        let blind = mend(&self.lines, &self.zones, &Options::default());
        self.mended().iter().chain(&blind).all(|row| row.lines.len() == 1 && row.shape.is_none())
    }
}

/// Where a mended row's outline begins and ends, to the nearest letter.
fn reach(row: &MendedRow) -> [usize; 2] {
    <[f32; 2]>::from(extents(&row.shape.as_ref().unwrap()[1])[0]).map(|x| (x / 10.0).round() as usize * 10)
}

#[test]
fn fragments_are_joined_and_holes_filled() {
    let mut page = Drawing::new();
    page.column([0, 2], 100, 900);
    page.write(1, 100, 900);
    let [second, first] = [page.line(1, 550, 750), page.line(1, 200, 400)];
    let row = &page.mended()[1];
    assert_eq!((&row.lines[..], reach(row)), (&[first, second][..], [100, 900]));
    assert_eq!(page.rows(&Options::default())[1], [first, second]);
    assert_eq!(page.rows(&Options { rtl: Some(true), ..page.options() })[1], [second, first]);
}

#[test]
fn a_short_line_stays_short_and_a_wide_blank_parts_two() {
    let mut page = Drawing::new();
    page.column([0, 2], 100, 900);
    page.line(1, 100, 300);
    page.line(1, 700, 900);
    assert!(page.mended().iter().all(|row| row.shape.is_none()));
}

#[test]
fn a_gutter_as_narrow_as_a_space_parts_columns_under_a_heading() {
    let mut page = Drawing::new();
    let (right, left) = (page.column(1..8, 510, 900), page.column(1..8, 100, 500));
    let (foot, head) = (page.column([8], 100, 900), page.column([0], 100, 900));
    assert!(page.is_left_alone());
    assert_eq!(page.order(&page.options()), [&head[..], &left, &right, &foot].concat());
    let rtl = Options { rtl: Some(true), ..page.options() };
    assert_eq!(page.order(&rtl), [head, right, left, foot].concat());
}

#[test]
fn a_hole_at_a_gutter_is_filled_only_up_to_it() {
    let mut page = Drawing::new();
    page.column([0, 1, 3, 4], 100, 490);
    page.column([0, 1, 3, 4], 510, 900);
    page.write(2, 100, 490);
    page.write(2, 510, 900);
    page.line(2, 100, 300);
    page.line(2, 700, 900);
    let rows = page.mended();
    assert_eq!([reach(&rows[2]), reach(&rows[7])], [[100, 490], [510, 900]]);
}

#[test]
fn table_cells_and_marginal_notes_stay_apart() {
    let mut page = Drawing::new();
    for (start, end) in [(100, 300), (320, 500), (520, 700)] {
        page.column(0..3, start, end);
    }
    page.column(5..11, 100, 700);
    page.line(7, 730, 900);
    assert!(page.is_left_alone());
}

#[test]
fn a_word_beyond_a_ragged_margin_is_no_note() {
    let mut page = Drawing::new();
    let rows = page.column(0..5, 100, 700);
    let word = page.line(2, 710, 780);
    assert_eq!(page.rows(&page.options())[2], [rows[2], word]);
}

#[test]
fn rules_pictures_and_the_edge_of_the_image_end_a_row() {
    let mut page = Drawing::new();
    page.line(1, 100, 300);
    page.write(1, 300, 400);
    page.fill([408, level(1) - 60, 411, level(1) + 50]);
    page.line(1, 420, 600);
    page.line(6, 100, 300);
    page.write(6, 300, 400);
    (0..7).for_each(|stripe| page.fill([410, level(5) + 10 * stripe, 700, level(5) + 10 * stripe + 7]));
    page.line(10, 700, 900);
    page.fill([900, level(10) - 16, SIZE[0], level(10)]);
    let mended: Vec<[usize; 2]> = page.mended().iter().filter(|row| row.shape.is_some()).map(reach).collect();
    assert_eq!(mended, [[100, 400], [100, 400], [700, SIZE[0]]]);
}

#[test]
fn only_lines_of_one_zone_are_joined() {
    let zone = |region, line_type| Some(Zone { region, line_type });
    let others =
        [(zone(Some(1), 0), 1), (zone(None, 0), 1), (zone(Some(2), 0), 2), (zone(Some(1), 1), 2), (None, 2)];
    for (other, rows) in others {
        let mut page = Drawing::new();
        page.line(0, 100, 400);
        page.line(0, 400, 600);
        page.zones = vec![zone(Some(1), 0), other];
        assert_eq!(page.mended().len(), rows, "{other:?}");
    }
}

#[test]
fn a_signature_is_read_before_the_short_line_below_it() {
    let mut page = Drawing::new();
    let order =
        [page.line(0, 100, 900), page.line(1, 600, 900), page.line(2, 100, 300), page.line(3, 100, 900)];
    assert_eq!(page.order(&page.options()), order);
}

#[test]
fn for_ocr_only_an_implausible_order_is_replaced() {
    let mut page = Drawing::new();
    let (right, left) = (page.column(0..4, 550, 900), page.column(0..4, 100, 450));
    let options = Options { for_ocr: true, ..Options::default() };
    assert_eq!(page.order(&options), [right, left].concat());
    page.lines.reverse();
    assert_eq!(page.order(&options), [3, 2, 1, 0, 7, 6, 5, 4]);
}

#[test]
fn a_bare_baseline_gets_an_outline_from_the_distance_between_rows() {
    let mut page = Drawing::new();
    page.column(0..3, 100, 900);
    page.lines.iter_mut().for_each(|line| line.polygon.clear());
    let (top, bottom) = extents(&page.mended()[1].shape.as_ref().unwrap()[1])[1];
    assert_eq!([top, bottom].map(|y| y.round() as usize), [level(1) - 30, level(1) + 14]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(0), failure_persistence: None, ..ProptestConfig::with_cases(200) })]

    #[test]
    fn every_line_is_in_one_row_whatever_its_shape(shapes in prop::collection::vec([points(), points()], 0..12)) {
        let mut page = Drawing::new();
        page.column(0..3, 100, 900);
        page.lines.extend(shapes.into_iter().map(|[polygon, baseline]| OcrLine { polygon, baseline, ..OcrLine::default() }));
        page.zones.resize(page.lines.len(), Some(Zone::default()));
        let mut lines = page.order(&page.options());
        lines.sort_unstable();
        prop_assert_eq!(lines, (0..page.lines.len()).collect::<Vec<_>>());
    }
}

fn points() -> impl Strategy<Value = Vec<Point>> {
    let coordinate = || prop_oneof![8 => -20.0..1000f32, 1 => Just(0.0), 1 => Just(1e8)];
    prop::collection::vec([coordinate(), coordinate()], 0..5)
}
