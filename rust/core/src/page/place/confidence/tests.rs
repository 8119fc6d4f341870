use super::variant_chances;
use crate::page::lines::OcrLine;
use crate::page::locate::library::Library;
use crate::page::outcome::{Status, Word};
use crate::page::transcript::Transcript;
use crate::page::{Options, align_page};
use crate::text::spelling::Spelling;

const ROWS: [&str; 6] = [
    "gallia est omnis divisa in partes tres quarum",
    "unam incolunt belgae aliam aquitani tertiam qui",
    "ipsorum lingua celtae nostra galli appellantur",
    "hi omnes lingua institutis legibus inter se",
    "differunt gallos ab aquitanis garumna flumen",
    "a belgis matrona et sequana dividit horum omnium",
];

/// The words that `text` gives a page of these rows, each with its spelling.
fn placed(rows: &[&str], text: &str) -> Vec<(String, Word)> {
    let line = |(row, text): (usize, &&str)| {
        let (top, right) = (30.0 * row as f32, 10.0 * text.len() as f32);
        OcrLine {
            text: text.chars().collect(),
            polygon: vec![[0.0, top], [right, top], [right, top + 20.0], [0.0, top + 20.0]],
            baseline: vec![[0.0, top + 16.0], [right, top + 16.0]],
            glyph_boxes: (0..text.len())
                .map(|at| 10.0 * at as f32)
                .map(|x| [x, top, x + 10.0, top + 20.0])
                .collect(),
            word_boxes: vec![[f32::NAN; 4]; text.len()],
            ..OcrLine::default()
        }
    };
    let transcript = Transcript { text: text.chars().collect(), ..Transcript::default() };
    let library = Library::new(vec![transcript], Spelling::default());
    let lines: Vec<OcrLine> = rows.iter().enumerate().map(line).collect();
    let words = align_page(&library, &lines, &Options::default()).unwrap().words.into_iter();
    words
        .filter(|word| word.status != Status::Absent)
        .map(|word| (text[word.range.clone()].into(), word))
        .collect()
}

#[test]
fn a_page_with_variants_raises_the_chance_of_one_more() {
    let doubtful = |others: usize| variant_chances(&[vec![2.0], vec![12.0; others]].concat(), 200)[0];
    assert!(doubtful(0) < 0.1 && doubtful(30) > 0.3);
}

#[test]
fn a_variant_keeps_the_whole_word_that_was_read() {
    let words = placed(&ROWS, &ROWS.join(" ").replace("institutis", "more"));
    let variants: Vec<_> = words.iter().filter(|(_, word)| word.status == Status::Variant).collect();
    let [(text, word)] = variants[..] else { panic!("{variants:?}") };
    assert_eq!((text.as_str(), word.regions[0].ocr.as_str()), ("more", "institutis"));
    assert!(word.confidence < 0.1);
}

#[test]
fn a_row_that_recurs_is_sure_only_where_its_neighbours_decide() {
    let label = "nomen et cognomen testis";
    let rows = [&[label][..], &ROWS, &[label]].concat();
    let terms = |text: String| placed(&rows, &text).into_iter().find(|word| word.0 == "cognomen").unwrap().1;
    let (joined, apart) = (
        terms(format!("{label} {}", ROWS.join(" "))),
        terms(format!("{} {label} {}", ROWS[..3].join(" "), ROWS[3..].join(" "))),
    );
    assert_eq!((joined.terms.location.recurs, apart.terms.location.recurs), (0.0, 1.0));
    assert!(joined.confidence > 0.9 && apart.confidence < 0.8, "{joined:?} {apart:?}");
}
