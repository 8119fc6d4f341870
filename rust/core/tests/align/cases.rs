use glyphalign_core::align::{Gap, MAX_SCORE, Scoring};
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

/// Random texts and scorings, the same on every run.
pub struct Cases(TestRng);

impl Cases {
    /// `count` seeded cases, times `GLYPHALIGN_TEST_ROUNDS` for a longer search.
    pub fn each(count: u64) -> impl Iterator<Item = (u64, Self)> {
        let rounds = std::env::var("GLYPHALIGN_TEST_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
        (0..count * rounds)
            .map(|seed| (seed, Self(TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(4)))))
    }

    pub fn below(&mut self, limit: usize) -> usize {
        self.0.random_range(0..limit)
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn alphabet(&mut self) -> Vec<u32> {
        let size = self.pick(&[1, 2, 2, 4, 26, 26, 26, 70, 300, 6000]);
        // Steps of 256 and 65,536 make symbols that are equal in their low bytes.
        let (first, step) =
            self.pick(&[(0, 1), (0, 1), (97, 1), (0x4E00, 1), (0, 256), (7, 65_536), (u32::MAX - 6000, 1)]);
        (0..size).map(|index| first + index * step).collect()
    }

    pub fn text(&mut self, alphabet: &[u32], length: usize) -> Vec<u32> {
        (0..length).map(|_| self.pick(alphabet)).collect()
    }

    pub fn misread(&mut self, text: &[u32], alphabet: &[u32], percent: usize) -> Vec<u32> {
        let mut read = Vec::new();
        for &symbol in text {
            match (self.below(100) < percent, self.below(3)) {
                (false, _) => read.push(symbol),
                (true, 0) => read.push(self.pick(alphabet)),
                (true, 1) => read.extend([symbol, self.pick(alphabet)]),
                (true, _) => {}
            }
        }
        read
    }

    /// Similar, unrelated or very unequal texts, perhaps with long stretches that only one has.
    pub fn pair(&mut self, alphabet: &[u32], longest: usize) -> (Vec<u32>, Vec<u32>) {
        let length = self.below(longest + 1);
        let transcript = self.text(alphabet, length);
        let percent = self.pick(&[0, 2, 5, 15, 35, 100]);
        let mut texts = [self.misread(&transcript, alphabet, percent), transcript];
        for _ in 0..self.pick(&[0, 0, 0, 1, 2, 3]) {
            let text = &mut texts[self.below(2)];
            let anywhere = self.below(text.len() + 1);
            let (at, length) = (self.pick(&[0, anywhere, anywhere, text.len()]), self.below(longest / 2 + 1));
            if self.below(2) == 0 {
                text.splice(at..at, self.text(alphabet, length));
            } else {
                text.drain(at..text.len().min(at + 2 * length));
            }
        }
        let [ocr, transcript] = texts;
        (transcript, ocr)
    }

    /// Small scores and no table, as suits a search by wavefronts. Many alignments tie.
    pub fn small_scoring(&mut self) -> Scoring {
        let [skip_ocr, skip_transcript] = [(); 2].map(|()| {
            let extend = -self.pick(&[0, 1, 3]);
            Gap { open: extend - self.pick(&[0, 1, 4]), extend }
        });
        Scoring::new(self.pick(&[0, 1, 2, 8]), -self.pick(&[1, 4, 99]), skip_ocr, skip_transcript, [])
            .unwrap()
    }

    pub fn scoring(&mut self, alphabet: &[u32]) -> Scoring {
        // The middle ones straddle the limits of 8-bit and of 16-bit lanes.
        let scale = self.pick(&[2, 4, 8, 8, 8, 16, 24, 40, 300, 6000, MAX_SCORE as usize / 2]);
        let mut cost = || -(self.below(scale + 1) as i32);
        let [skip_ocr, skip_transcript] = [(); 2].map(|()| {
            let extend = cost() / 2;
            Gap { open: extend + cost(), extend }
        });
        let matched = -2 * cost() - 1;
        let mismatch = (matched - 1).min(cost());
        let mismatch = self.pick(&[mismatch, mismatch, mismatch, matched - 1, -MAX_SCORE]);
        let substitutions: Vec<_> = (0..self.pick(&[0, 0, 0, 0, 1, 20, 300, 9000]))
            .map(|_| {
                ((self.pick(alphabet), self.pick(alphabet)), self.below(2 * scale + 1) as i32 - scale as i32)
            })
            .collect();
        Scoring::new(matched, mismatch, skip_ocr, skip_transcript, substitutions).unwrap()
    }
}
