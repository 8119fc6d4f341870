//! Numbers, points and boxes as OCR files write them.

/// No page is this large in any unit. Tools write such numbers, `-2147483648` say, for "unknown".
pub const MAX_COORDINATE: f32 = 1e6;

/// Left, top, right, bottom; all NaN if unknown.
pub type Rect = [f32; 4];

pub const NOWHERE: Rect = [f32::NAN; 4];

/// NaN for anything but a plausible number. A decimal comma is accepted.
pub fn number(text: &str) -> f32 {
    let value = match text.parse::<i32>() {
        Ok(whole) => Ok(whole as f32),
        Err(_) if text.contains(',') => text.trim().replace(',', ".").parse(),
        Err(_) => text.trim().parse(),
    };
    let plausible = value.ok().filter(|v| v.abs() <= MAX_COORDINATE);
    plausible.unwrap_or(f32::NAN)
}

/// The numbers in a list that is separated by spaces, commas or parentheses.
pub fn numbers(text: &str) -> impl Iterator<Item = f32> {
    text.split(|c: char| c.is_ascii_whitespace() || matches!(c, ',' | '(' | ')'))
        .filter(|token| !token.is_empty())
        .map(number)
}

/// The points in a list of [`numbers`], without those that are unknown.
pub fn points(text: &str) -> impl Iterator<Item = [f32; 2]> {
    let mut numbers = numbers(text);
    std::iter::from_fn(move || Some([numbers.next()?, numbers.next()?])).filter(|[x, y]| !(x + y).is_nan())
}

pub fn is_known(rect: Rect) -> bool {
    !rect[0].is_nan()
}

pub fn union(a: Rect, b: Rect) -> Rect {
    [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]
}

pub fn bounds(points: impl Iterator<Item = [f32; 2]>) -> Rect {
    points.fold(NOWHERE, |rect, [x, y]| union(rect, [x, y, x, y]))
}

/// The box with two opposite corners, in either order. Unknown if a coordinate is unknown or past the limit.
pub fn between([x0, y0, x1, y1]: [f32; 4]) -> Rect {
    if ![x0, y0, x1, y1].iter().all(|value| value.abs() <= MAX_COORDINATE) {
        return NOWHERE;
    }
    bounds([[x0, y0], [x1, y1]].into_iter())
}

/// A confidence from 0 to 1, of a value from 0 to `full`; NaN outside that range.
pub fn confidence(value: f32, full: f32) -> f32 {
    if (0.0..=full).contains(&value) { value / full } else { f32::NAN }
}

/// For each new box the old one that it overlaps most, and whether no other new box overlaps that one more.
pub fn predecessors(old: &[Rect], new: &[Rect]) -> Vec<Option<(usize, bool)>> {
    // Edges count as inside, because kraken gives a word of one letter no width.
    let shared = |a: &Rect, b: &Rect| {
        let side = |i: usize| (a[i + 2].min(b[i + 2]) - a[i].max(b[i]) + 1.0).max(0.0);
        if is_known(*a) { side(0) * side(1) } else { 0.0 }
    };
    let mut heirs = vec![(0.0, 0); old.len()];
    let mut chosen = Vec::with_capacity(new.len());
    for (index, rect) in new.iter().enumerate() {
        let areas = old.iter().map(|o| shared(o, rect)).enumerate();
        let best = areas.filter(|a| a.1 > 0.0).max_by(|a, b| a.1.total_cmp(&b.1));
        if let Some((which, area)) = best.filter(|&(which, area)| area > heirs[which].0) {
            heirs[which] = (area, index);
        }
        chosen.push(best.map(|(which, _)| which));
    }
    let chosen = chosen.into_iter().enumerate();
    chosen.map(|(index, which)| which.map(|which| (which, heirs[which].1 == index))).collect()
}
