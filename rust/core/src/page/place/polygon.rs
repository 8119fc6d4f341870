//! The last step for a polygon: kept on the page, and simple after rounding.

pub type Polygon = Vec<[i32; 2]>;

/// Left, top, right, bottom.
pub fn bounds(polygon: &[[i32; 2]]) -> [i32; 4] {
    let grow = |[left, top, right, bottom]: [i32; 4], &[x, y]: &[i32; 2]| {
        [left.min(x), top.min(y), right.max(x), bottom.max(y)]
    };
    polygon.iter().fold([i32::MAX, i32::MAX, i32::MIN, i32::MIN], grow)
}

/// Which way the path from `a` over `b` to `c` turns. The points are not negative, so nothing overflows.
fn turn(a: [i32; 2], b: [i32; 2], c: [i32; 2]) -> i64 {
    (i64::from(b[0] - a[0]) * i64::from(c[1] - a[1]) - i64::from(b[1] - a[1]) * i64::from(c[0] - a[0]))
        .signum()
}

fn edges_meet([a, b]: [[i32; 2]; 2], [c, d]: [[i32; 2]; 2]) -> bool {
    let near = (0..2).all(|axis| {
        a[axis].min(b[axis]) <= c[axis].max(d[axis]) && c[axis].min(d[axis]) <= a[axis].max(b[axis])
    });
    near && turn(a, b, c) * turn(a, b, d) <= 0 && turn(c, d, a) * turn(c, d, b) <= 0
}

fn is_simple(polygon: &[[i32; 2]]) -> bool {
    let count = polygon.len();
    let edge = |index: usize| [polygon[index], polygon[(index + 1) % count]];
    count >= 4
        && (0..count).all(|one| {
            (one + 2..count - usize::from(one == 0)).all(|other| !edges_meet(edge(one), edge(other)))
        })
}

/// Clamps the polygon to a page of `size`, and falls back on its box if the polygon then crosses itself. None
/// if it has no area on the page.
pub fn on_page(mut polygon: Polygon, size: [i32; 2]) -> Option<Polygon> {
    polygon.iter_mut().for_each(|point| *point = [0, 1].map(|axis| point[axis].clamp(0, size[axis].max(0))));
    polygon.dedup();
    if is_simple(&polygon) {
        return Some(polygon);
    }
    let [left, top, right, bottom] = bounds(&polygon);
    (left < right && top < bottom).then(|| vec![[left, top], [right, top], [right, bottom], [left, bottom]])
}
