//! Lines that no segment is on, and spreading text over them.

use std::ops::Range;

use super::{Bridger, Claim, misfit};
use crate::text::stream::Separator;

/// The most lines bridged at once.
const MOST_BRIDGED: usize = 5;
/// The cost of filling lines between two segments, and of filling a line that adjoins only one segment.
const BRIDGED: f32 = 1.0;
const ADJOINED: f32 = 2.2;
/// The cost of each letter on a line that adjoins only one segment, and of filling a line with fewer than
/// `SHORT_LINE_LETTERS` OCR letters.
const ADJOINED_LETTER: f32 = 0.15;
const SHORT_LINE: f32 = 0.5;
const SHORT_LINE_LETTERS: usize = 4;
/// From `COUNTABLE` OCR letters on, their count tells a line's capacity as well as its length does.
const COUNTABLE: usize = 24;
/// The reward for each letter that a free line's OCR shares with its text beyond `CHANCE_SHARE` of them, and
/// the limit of that reward. Short cells and badly read lines have no segment, and only this speaks for them.
const AGREEING: f32 = 4.0;
const CHANCE_SHARE: f32 = 0.5;
const MOST_AGREEING: f32 = 5.0;
/// In letters: bounds the work of comparing.
const LONGEST_COMPARED: usize = 200;

/// The length of the longest common subsequence.
fn common_letters(text: &[u32], read: impl Iterator<Item = u32>) -> usize {
    let mut lengths = vec![0; text.len() + 1];
    for letter in read {
        let mut diagonal = 0;
        for at in 0..text.len() {
            let best = (diagonal + usize::from(text[at] == letter)).max(lengths[at]).max(lengths[at + 1]);
            diagonal = std::mem::replace(&mut lengths[at + 1], best);
        }
    }
    lengths[text.len()]
}

impl Bridger<'_> {
    /// Runs of free lines that may hold the text between two lines, as (touches both lines, run).
    pub(super) fn free_runs(&self, first: Option<usize>, second: Option<usize>) -> Vec<(bool, Vec<usize>)> {
        let layout = self.matcher.layout;
        let free = |line: &usize| !self.line_taken[*line] && self.matcher.page.lines[*line].shape.is_some();
        let mut runs: Vec<Vec<usize>> = first
            .iter()
            .flat_map(|&line| layout.after[line].iter().copied())
            .filter(free)
            .map(|line| vec![line])
            .collect();
        let mut found: Vec<(bool, Vec<usize>)> = runs.iter().map(|run| (false, run.clone())).collect();
        let Some(second) = second else { return found };
        if first == Some(second) {
            return Vec::new();
        }
        found.extend(layout.before[second].iter().copied().filter(free).map(|line| (false, vec![line])));
        while let Some(run) = runs.pop() {
            let last = run[run.len() - 1];
            if layout.follows(last, second) {
                found.push((true, run.clone()));
            }
            if run.len() < MOST_BRIDGED {
                let next =
                    layout.after[last].iter().copied().filter(|line| free(line) && !run.contains(line));
                runs.extend(next.map(|line| [&run[..], &[line]].concat()));
            }
        }
        found
    }

    /// The OCR letters of some lines.
    fn read_on<'s>(&'s self, lines: &'s [usize]) -> impl Iterator<Item = u32> + 's {
        let ocr = self.matcher.ocr;
        lines.iter().flat_map(|&line| &ocr.letters[ocr.parts[line].letters.clone()]).copied()
    }

    /// The reward for the letters of `text` that the lines' OCR has in the same order, beyond chance.
    pub(super) fn agreement(&self, text: &Range<usize>, lines: &[usize]) -> f32 {
        let read = self.read_on(lines).count();
        let chance = CHANCE_SHARE * (text.len() + read) as f32 / 2.0;
        if text.len().min(read) as f32 <= chance || text.len() > LONGEST_COMPARED {
            return 0.0;
        }
        let common = common_letters(&self.matcher.text.letters[text.clone()], self.read_on(lines));
        (AGREEING * (common as f32 - chance)).clamp(0.0, MOST_AGREEING)
    }

    /// The cost of putting `letters` letters on a run of free lines whose letters are as wide as on line
    /// `like`.
    pub(super) fn filling_cost(
        &self,
        letters: usize,
        lines: &[usize],
        touches_both: bool,
        like: usize,
    ) -> f32 {
        let letters = letters as f32;
        let fits: f32 = lines.iter().map(|&line| self.capacity(line, self.matcher.letter_width(like))).sum();
        let counts = || lines.iter().map(|&line| self.matcher.ocr.parts[line].letters.len());
        let (read, short) =
            (counts().sum::<usize>(), counts().filter(|&read| read < SHORT_LINE_LETTERS).count());
        let by_count =
            if touches_both && read >= COUNTABLE { misfit(letters, read as f32) } else { f32::INFINITY };
        let placing = if touches_both { BRIDGED } else { ADJOINED + ADJOINED_LETTER * letters };
        placing + SHORT_LINE * short as f32 + misfit(letters, fits).min(by_count)
    }

    /// How many letters a line holds, by its length.
    fn capacity(&self, line: usize, letter_width: f32) -> f32 {
        self.matcher.page.lines[line].shape.as_ref().map_or(0.0, |shape| {
            (shape.envelope.end - shape.envelope.start) / letter_width
                * self.matcher.page.rows_in(line) as f32
        })
    }

    /// Spreads text over lines by their lengths, breaking between words.
    pub(super) fn spread(&mut self, text: Range<usize>, lines: &[usize]) -> Vec<Claim> {
        let total: f32 = lines.iter().map(|&line| self.capacity(line, 1.0)).sum();
        let (mut claims, mut start, mut filled) = (Vec::new(), text.start, 0.0);
        let page = self.matcher.page;
        for (line, row) in lines.iter().flat_map(|&line| (0..page.rows_in(line)).map(move |row| (line, row)))
        {
            let rows = page.rows_in(line);
            filled += self.capacity(line, 1.0) / rows as f32;
            let ideal = text.start + (text.len() as f32 * filled / total).round() as usize;
            let breaks = (start..=text.end)
                .filter(|&at| at == text.end || self.matcher.text.separator_before(at) != Separator::Nothing);
            let cost = |at: &usize| {
                let agreement = if ideal < text.end { self.agreement(&(start..*at), &[line]) } else { 0.0 };
                at.abs_diff(ideal) as f32 - agreement
            };
            let end = breaks.min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or(text.end);
            if start < end {
                self.line_taken[line] = true;
                claims.push(Claim {
                    line,
                    ocr: self.matcher.ocr.parts[line].letters.clone(),
                    text: start..end,
                    bits: 0.0,
                    row: (rows > 1).then_some(row),
                });
            }
            start = end;
        }
        claims
    }
}

#[cfg(test)]
mod tests {
    use super::common_letters;

    #[test]
    fn common_letters_keep_their_order() {
        let common = |text: &str, read: &str| {
            common_letters(&text.chars().map(u32::from).collect::<Vec<_>>(), read.chars().map(u32::from))
        };
        assert_eq!(
            [common("fortis", "hotis"), common("abc", "cba"), common("aa", "a"), common("6", "")],
            [4, 1, 1, 0]
        );
    }
}
