//! Which chunk each stroke of a line belongs to.

use crate::page::ink::gaps::InkGap;
use crate::page::ink::line_ink::LineInk;

/// A blob with `WHOLE_SHARE` of its ink in one chunk belongs to that chunk whole, overhang included.
const WHOLE_SHARE: f32 = 0.56;
/// In pitches: how far a chunk's blob may overhang a neighbouring chunk.
pub const LONGEST_OVERHANG: f32 = 1.5;

/// A blob's area, twice its moment along the line, and its area inside the chunk that holds its centre.
#[derive(Clone, Copy, Default)]
struct Mass {
    area: i64,
    moment: i64,
    at_home: i64,
}

/// The grid column at which each chunk starts, then the column at which the last chunk ends.
fn borders(line_ink: &LineInk, chosen: &[InkGap], pitch: f32) -> Vec<i32> {
    let column = |s: f32| line_ink.grid.column(s).round() as i32;
    // Marks in a wide gap belong to the nearer word.
    let mut borders: Vec<i32> = chosen.iter().map(|gap| column(gap.middle())).collect();
    let last = borders.len() - 1;
    borders[0] = borders[0].max(column(chosen[0].end - pitch));
    borders[last] = borders[last].min(column(chosen[last].start + pitch)).max(borders[last - 1]);
    for index in 1..=last {
        borders[index] = borders[index].max(borders[index - 1]);
    }

    borders
}

/// For each chunk between the chosen gaps, its ink as (grid row, first column, end column).
pub fn share_ink(line_ink: &LineInk, chosen: &[InkGap], pitch: f32) -> Vec<Vec<(i32, i32, i32)>> {
    let borders = borders(line_ink, chosen, pitch);
    // Region 0 lies before the first chunk.
    let mut region_at = vec![0u32; line_ink.grid.columns + 1];
    for (region, &border) in borders.iter().enumerate() {
        let end =
            borders.get(region + 1).map_or(region_at.len(), |&next| (next as usize).min(region_at.len()));
        region_at[(border as usize).min(end)..end].fill(region as u32 + 1);
    }

    // A blob's home is where its middle is; a majority of its ink lies there unless it joins two words.
    let mut sums = vec![Mass::default(); line_ink.blob_count];
    for run in &line_ink.runs {
        let sum = &mut sums[run.blob as usize];
        sum.area += i64::from(run.length());
        sum.moment += i64::from(run.length()) * i64::from(run.start + run.end);
    }
    let homes: Vec<usize> =
        sums.iter().map(|sum| region_at[(sum.moment / (2 * sum.area).max(1)) as usize] as usize).collect();
    let bounds = |region: usize| {
        (
            if region == 0 { 0 } else { borders[region - 1] },
            borders.get(region).copied().unwrap_or(i32::MAX / 2),
        )
    };
    for run in &line_ink.runs {
        let (from, to) = bounds(homes[run.blob as usize]);
        sums[run.blob as usize].at_home += i64::from((run.end.min(to) - run.start.max(from)).max(0));
    }
    let severed: Vec<i32> =
        chosen.iter().zip(&borders).filter(|(gap, _)| gap.cuts > 0.0).map(|(_, &border)| border).collect();
    let overhang = (LONGEST_OVERHANG * pitch / line_ink.grid.step) as i32;
    let mut ink = vec![Vec::new(); chosen.len() + 1];
    for run in &line_ink.runs {
        let (home, Mass { area, at_home, .. }) = (homes[run.blob as usize], sums[run.blob as usize]);
        let (from, to) = bounds(home);
        let spill = |border: i32| {
            if severed.binary_search(&border).is_ok() { 0 } else { overhang }
        };
        if run.start >= from && run.end <= to
            || at_home as f32 >= WHOLE_SHARE * area as f32
                && run.start >= from - spill(from)
                && run.end <= to + spill(to)
        {
            ink[home].push((run.row, run.start, run.end));
            continue;
        }
        let [first, last] = [run.start, run.end - 1].map(|column| region_at[column as usize] as usize);
        for (region, own) in ink.iter_mut().enumerate().take(last + 1).skip(first) {
            let (start, end) = (run.start.max(bounds(region).0), run.end.min(bounds(region).1));
            if start < end {
                own.push((run.row, start, end));
            }
        }
    }
    ink.pop();
    ink.remove(0);
    ink
}
