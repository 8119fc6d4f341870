//! The terms of the confidence, and their weights.

/// A struct of numbers, which holds either the terms of a logistic model or their weights.
macro_rules! terms {
    ($(#[$about:meta])* $name:ident { $($(#[$doc:meta])* $field:ident,)+ }) => {
        $(#[$about])*
        #[derive(Debug, Clone, Copy, Default)]
        pub struct $name { $($(#[$doc])* pub $field: f32,)+ }

        impl $name {
            pub fn named(&self) -> Vec<(&'static str, f32)> {
                vec![$((stringify!($field), self.$field)),+]
            }

            pub(super) fn dot(&self, weights: &Self) -> f32 {
                0.0 $(+ self.$field * weights.$field)+
            }
        }
    };
}

terms! {
    /// Adds up to the log odds that a region is in its word's place.
    Location {
        /// Always 1.
        base,
        /// The share of the piece's columns in which the OCR agrees with the transcript.
        agreement,
        /// ln(1 + the number of those columns).
        agreeing,
        /// The share of agreeing columns just before or just after the piece, whichever is lower.
        weaker_side,
        /// The share of the piece's two ends at which the OCR ends a word too.
        flush,
        /// The share of agreeing columns on the whole line.
        line,
        /// The share of the page's letters that agree with a transcript.
        page,
        /// ln(1 + the q-grams that tie the piece's run to this place and no other).
        anchors,
        /// |ln(the region's length / the length expected of its text)|.
        misfit,
        /// The share of the region's two edges that cut through ink; a half without an image.
        cut,
        /// 1 if the piece is a Han or kana character.
        character,
        /// 1 if the piece's run has no anchor because it recurs.
        recurs,
    }
}

terms! {
    /// Adds up to the log likelihood ratio of "another word" against "this word, misread". The first five terms
    /// after the base are that ratio as the page's own models give it, in nats. Their weights, and the other
    /// terms, make up for what those models take to be independent.
    Variant {
        /// Always 1.
        base,
        /// The surprisal of so many errors in one word, at the error rate round it.
        errors,
        /// The surprisal of the agreeing letters in another word.
        agreeing,
        /// How much rarer these confusions are on the page than the letters that they give.
        confusions,
        /// How much more seldom the disagreeing letters are misread on the page than others.
        frailty,
        /// How much more the disagreeing letters read like the transcript's language than like noise.
        language,
        /// 1 if the reading is a word of the transcript.
        known_word,
        /// The share of the word's columns that are errors.
        distance,
        /// The share of the word's columns in which nothing was read.
        unread,
        /// ln(1 + the number of its agreeing letters).
        right,
        /// ln(the page's error rate).
        error_rate,
        /// As in [`Location`].
        weaker_side,
        flush,
        misfit,
    }
}

pub struct Weights {
    pub location: Location,
    pub variant: Variant,
}

/// As `benchmarks/confidence.py` prints them.
pub const WEIGHTS: Weights = Weights {
    location: Location {
        base: -0.95,
        agreement: 0.6,
        agreeing: 0.98,
        weaker_side: 1.35,
        flush: 0.6,
        line: 0.37,
        page: 2.89,
        anchors: 0.37,
        misfit: -7.54,
        cut: -3.22,
        character: 1.2,
        recurs: -3.91,
    },
    variant: Variant {
        base: -0.83,
        errors: 1.07,
        agreeing: -0.49,
        confusions: 0.2,
        frailty: 0.49,
        language: 0.12,
        known_word: 0.98,
        distance: 1.74,
        unread: 0.97,
        right: -0.29,
        error_rate: 1.59,
        weaker_side: 1.14,
        flush: -0.75,
        misfit: 1.95,
    },
};
