//! A q-gram index: from each run of q letters to the places where the run occurs.

/// Places sorted by the hash of their q-gram. The q-grams are not stored: a rare collision only adds a false
/// seed, which alignment weeds out.
pub struct QGramIndex {
    pub length: usize,
    shift: u32,
    starts: Vec<u32>,
    places: Vec<u32>,
}

/// The collision entropy of a letter in bits: -log2 of the chance that two letters of the text are equal.
pub fn bits_per_letter(counts: impl Iterator<Item = u32> + Clone) -> f32 {
    let total: f64 = counts.clone().map(f64::from).sum();
    let collision: f64 = counts.map(|count| (f64::from(count) / total).powi(2)).sum();
    if total > 0.0 { (-collision.log2() as f32).max(1.0) } else { 1.0 }
}

impl QGramIndex {
    /// Indexes the q-grams of `length` letters. `place` maps the index of a q-gram's first letter to the
    /// value that `find` returns.
    pub fn new(letters: &[u32], length: usize, place: impl Fn(usize) -> u32) -> Self {
        let bits = letters.len().next_power_of_two().ilog2().clamp(8, 24) + 1;
        let mut index =
            Self { length, shift: 64 - bits, starts: vec![0; (1 << bits) + 2], places: Vec::new() };
        for qgram in letters.windows(length) {
            let bucket = index.bucket(qgram);
            index.starts[bucket + 2] += 1;
        }
        let mut total = 0;
        for start in &mut index.starts {
            total += *start;
            *start = total;
        }
        // Filling a bucket moves its entry from the bucket's start to its end, the next one's start.
        index.places = vec![0; total as usize];
        for (at, qgram) in letters.windows(length).enumerate() {
            let bucket = index.bucket(qgram);
            let next = &mut index.starts[bucket + 1];
            index.places[*next as usize] = place(at);
            *next += 1;
        }
        index
    }

    fn bucket(&self, qgram: &[u32]) -> usize {
        const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;
        (qgram
            .iter()
            .fold(0u64, |hash, &letter| (hash.rotate_left(23) ^ u64::from(letter)).wrapping_mul(GOLDEN))
            >> self.shift) as usize
    }

    /// The q-gram's places, ascending.
    pub fn find(&self, qgram: &[u32]) -> &[u32] {
        let bucket = self.bucket(qgram);
        &self.places[self.starts[bucket] as usize..self.starts[bucket + 1] as usize]
    }
}
