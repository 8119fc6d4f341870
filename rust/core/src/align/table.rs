//! Substitution scores in the form that byte shuffles can look up.
//!
//! The transcript symbols of the table are numbered from 1 and cut into blocks of 16 bytes' worth of
//! lanes. For each OCR symbol, only the blocks that hold one of its substitutions are kept. A dense table
//! of letters and a sparse one of thousands of Han variants are then both a few shuffles per vector.

use std::sync::OnceLock;

use super::lane::{BLOCK_BYTES, Lane};
use super::symbols::SymbolMap;

/// With up to `FEW_BLOCKS` blocks, every symbol gets all of them: a loop of fixed length beats a shorter one.
pub(super) const FEW_BLOCKS: usize = 4;

#[derive(Clone, Copy, Debug)]
pub struct Block {
    pub number: u32,
    /// What to add to the plain match or mismatch score, as little-endian lanes.
    pub changes: [u8; BLOCK_BYTES],
}

#[derive(Clone, Debug, Default)]
pub struct Table {
    transcript_numbers: SymbolMap<u32>,
    transcript_count: usize,
    ocr_numbers: SymbolMap<u32>,
    /// For each OCR number: transcript numbers, rising, each with the change to its plain score.
    changes: Vec<Vec<(u32, i32)>>,
    /// For each width of lane, made on first use: the blocks of each OCR number.
    blocks: [OnceLock<Vec<Vec<Block>>>; 4],
}

impl Table {
    /// From `((transcript symbol, OCR symbol), change to the plain score)`.
    pub fn new(mut changes: Vec<((u32, u32), i32)>) -> Self {
        changes.sort_unstable();
        let mut table = Self { changes: vec![Vec::new()], ..Self::default() };
        for ((transcript, ocr), change) in changes {
            let column = table.transcript_numbers.entry(transcript);
            if *column == 0 {
                table.transcript_count += 1;
                *column = table.transcript_count as u32;
            }
            let row = table.ocr_numbers.entry(ocr);
            if *row == 0 {
                *row = table.changes.len() as u32;
                table.changes.push(Vec::new());
            }
            table.changes[*row as usize].push((*column, change));
        }
        table
    }

    /// The number of blocks for lanes of this many bytes.
    pub fn block_count(&self, bytes: usize) -> usize {
        self.transcript_count * bytes / BLOCK_BYTES + 1
    }

    /// Whether lanes of this many bytes can number the blocks.
    pub fn fits(&self, bytes: usize) -> bool {
        bytes >= 4 || self.block_count(bytes) <= 1 << (8 * bytes)
    }

    /// For each transcript symbol, writes the number of its block and its shuffle index in the block.
    pub fn locate<T: Lane>(&self, transcript: &[u32], blocks: &mut [T], indices: &mut [T]) {
        for ((&symbol, block), index) in transcript.iter().zip(blocks).zip(indices) {
            let byte = self.transcript_numbers.get(symbol) as usize * size_of::<T>();
            *block = T::wrap((byte / BLOCK_BYTES) as i64);
            // A lane of several bytes names each of them in turn.
            *index = T::wrap((byte % BLOCK_BYTES) as i64 * 0x0101_0101_0101_0101 + 0x0706_0504_0302_0100);
        }
    }

    /// The blocks of each row.
    #[inline]
    pub fn rows<T: Lane>(&self) -> &[Vec<Block>] {
        let bytes = size_of::<T>();
        self.blocks[bytes.ilog2() as usize]
            .get_or_init(|| self.changes.iter().map(|row| self.cut(row, bytes)).collect())
    }

    /// The row of an OCR symbol.
    #[inline(always)]
    pub fn row(&self, ocr: u32) -> usize {
        self.ocr_numbers.get(ocr) as usize
    }

    fn cut(&self, row: &[(u32, i32)], bytes: usize) -> Vec<Block> {
        let empty = |number: usize| Block { number: number as u32, changes: [0; BLOCK_BYTES] };
        let all = if self.block_count(bytes) <= FEW_BLOCKS { FEW_BLOCKS } else { 0 };
        let mut blocks: Vec<_> = (0..all).map(empty).collect();
        for &(column, change) in row {
            let (number, byte) =
                (column as usize * bytes / BLOCK_BYTES, column as usize * bytes % BLOCK_BYTES);
            let at =
                blocks.binary_search_by_key(&(number as u32), |block| block.number).unwrap_or_else(|end| {
                    blocks.push(empty(number));
                    end
                });
            blocks[at].changes[byte..byte + bytes].copy_from_slice(&i64::from(change).to_le_bytes()[..bytes]);
        }
        blocks
    }
}
