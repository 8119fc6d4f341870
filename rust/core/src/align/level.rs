//! Which instruction set the kernels run on.

use std::sync::OnceLock;

use fearless_simd::Level;

use super::Error;

/// The environment variable that caps the instruction set.
const CAP: &str = "GLYPHALIGN_SIMD";

/// Every name that the cap may have, with its rank. NEON's vectors are as wide as SSE's.
const RANKS: [(&str, u8); 5] = [("avx512", 3), ("avx2", 2), ("sse", 1), ("neon", 1), ("scalar", 0)];

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug)]
pub struct SimdLevel {
    name: &'static str,
    pub(crate) level: Level,
}

impl SimdLevel {
    /// All that can run here, widest first. The last is always `scalar`.
    pub fn available() -> Vec<Self> {
        let best = Level::new();
        let candidates = [
            #[cfg(target_arch = "x86_64")]
            ("avx512", best.as_avx512().map(Level::Avx512)),
            #[cfg(target_arch = "x86_64")]
            ("avx2", best.as_avx2().map(Level::Avx2)),
            #[cfg(target_arch = "x86_64")]
            ("sse", best.as_sse4_2().map(Level::Sse4_2)),
            #[cfg(target_arch = "aarch64")]
            ("neon", best.as_neon().map(Level::Neon)),
            ("scalar", Some(Level::fallback())),
        ];
        candidates.into_iter().filter_map(|(name, level)| Some(Self { name, level: level? })).collect()
    }

    /// The widest that `GLYPHALIGN_SIMD` allows. The variable is read once.
    pub fn current() -> Result<Self, Error> {
        static CURRENT: OnceLock<Result<SimdLevel, Error>> = OnceLock::new();
        CURRENT.get_or_init(|| Self::capped(&std::env::var(CAP).unwrap_or_default())).clone()
    }

    fn capped(cap: &str) -> Result<Self, Error> {
        let rank = |name: &str| {
            RANKS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|known| known.1)
        };
        let highest = match cap.trim() {
            "" => Some(u8::MAX),
            name => rank(name),
        };
        Self::available().into_iter().find(|level| rank(level.name) <= highest).ok_or_else(|| {
            let names = RANKS.map(|(name, _)| name).join(", ");
            Error::Setting(format!("{CAP} is {cap:?}, but must be one of {names}"))
        })
    }

    pub fn name(self) -> &'static str {
        self.name
    }
}
