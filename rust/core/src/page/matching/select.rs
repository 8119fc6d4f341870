//! Accepts the best of the candidate segments.

use super::chaining::Verdict;
use super::matcher::Matcher;
use super::model::MatchModel;
use super::segment::{Segment, Taken};

/// Candidates with `STRONG_BITS` to spare are accepted chain by chain, so that a repeated passage is taken
/// from one place. Weaker candidates wait until the strong ones have been extended.
const STRONG_BITS: f32 = 10.0;
/// If no candidate is strong, those with `LEADING_SHARE` of the best one's spare bits are accepted.
const LEADING_SHARE: f32 = 0.6;
/// A rival outdoes a candidate if it has `RIVAL_FACTOR` times the candidate's spare bits plus `RIVAL_BITS`,
/// and `RIVAL_SHARE` of the candidate's bits on the same OCR letters.
const RIVAL_FACTOR: f32 = 1.3;
const RIVAL_BITS: f32 = 5.0;
const RIVAL_SHARE: f32 = 0.3;
/// Neighbours often overlap by a letter or two. A candidate that loses at most `TRIMMED_SHARE` of its spare
/// bits to an overlap need not wait for another round.
const TRIMMED_SHARE: f32 = 0.3;
/// The most letters between two segments that count as misread.
const LONGEST_HOLE: usize = 10;

/// The indices of the candidates to accept in this round, in order. `best` is the most spare bits of any.
fn due(candidates: &[Segment], verdicts: &[Verdict], best: f32) -> Vec<usize> {
    let bar = STRONG_BITS.min(LEADING_SHARE * best);
    let mut order: Vec<usize> = (0..candidates.len()).filter(|&index| verdicts[index].spare >= bar).collect();
    // Rounded, so that all of one chain rank together and equal chains go by their place.
    let rank = |index: usize| {
        if best >= STRONG_BITS { verdicts[index].chain.round() } else { verdicts[index].spare }
    };
    order.sort_by(|&a, &b| {
        rank(b).total_cmp(&rank(a)).then(candidates[a].text.start.cmp(&candidates[b].text.start))
    });

    order
}

/// Whether a rival explains the candidate's OCR much better. A formula that merely hangs on a long chain must
/// not cut up a better match. `candidates` must be sorted by line.
fn is_outdone(index: usize, candidates: &[Segment], verdicts: &[Verdict], taken: &Taken) -> bool {
    let candidate = &candidates[index];
    let first = candidates.partition_point(|other| other.line < candidate.line);
    let rivals = candidates[first..].iter().zip(&verdicts[first..]);
    rivals.take_while(|(rival, _)| rival.ocr.start < candidate.ocr.end).any(|(rival, verdict)| {
        verdict.spare > RIVAL_FACTOR * verdicts[index].spare + RIVAL_BITS
            && candidate.ocr.start < rival.ocr.end
            && rival.bits_within(&candidate.ocr) > RIVAL_SHARE * candidate.bits
            && !taken.text[rival.text.start.midpoint(rival.text.end)]
    })
}

impl Matcher<'_> {
    /// Moves the best candidates to `accepted` and cuts the others down to what is still free.
    /// False if no candidate is left that beats chance by `least` bits.
    pub fn accept_best(
        &self,
        candidates: &mut Vec<Segment>,
        accepted: &mut Vec<Segment>,
        taken: &mut Taken,
        model: &MatchModel,
        least: f32,
    ) -> bool {
        candidates.sort_by_key(|c| (c.ocr.start, c.ocr.end, c.text.start, c.text.end));
        candidates.dedup_by(|a, b| (&a.ocr, &a.text) == (&b.ocr, &b.text));
        let verdicts = self.weigh(candidates, accepted, taken, model);
        let best = verdicts.iter().map(|verdict| verdict.spare).fold(0.0, f32::max);
        if best <= least {
            return false;
        }
        let before = accepted.len();
        for index in due(candidates, &verdicts, best) {
            if is_outdone(index, candidates, &verdicts, taken) {
                continue;
            }
            for rest in candidates[index].without(taken) {
                if candidates[index].bits - rest.bits <= TRIMMED_SHARE * verdicts[index].spare {
                    taken.take(&rest);
                    accepted.push(rest);
                }
            }
        }
        for candidate in std::mem::take(candidates) {
            if taken.is_free(candidate.ocr.clone(), candidate.text.clone()) {
                candidates.push(candidate);
            } else {
                candidates.extend(candidate.without(taken));
            }
        }
        accepted.len() > before
    }

    /// Takes the letters between two segments where both texts leave about equally few. Such letters were
    /// misread, and no chance match elsewhere should get them before bridging does.
    pub fn close_holes(&self, accepted: &mut [Segment], taken: &mut Taken) {
        accepted.sort_by_key(|segment| segment.text.start);
        for [first, second] in accepted.windows(2).map(|pair| [&pair[0], &pair[1]]) {
            let hole = first.text.end..second.text.start;
            let [tail, head] = match first.line == second.line {
                true if first.ocr.end <= second.ocr.start => [first.ocr.end..second.ocr.start, 0..0],
                true => continue,
                false => [
                    first.ocr.end..self.ocr.parts[first.line].letters.end,
                    self.ocr.parts[second.line].letters.start..second.ocr.start,
                ],
            };
            let alike = hole.len().abs_diff(tail.len() + head.len()) <= 1 + hole.len() / 3;
            if hole.len() <= LONGEST_HOLE
                && alike
                && taken.is_free(tail.clone(), hole.clone())
                && taken.is_free(head.clone(), 0..0)
            {
                taken.text[hole].fill(true);
                [tail, head].into_iter().for_each(|letters| taken.ocr[letters].fill(true));
            }
        }
    }
}
