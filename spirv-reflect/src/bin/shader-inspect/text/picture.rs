//! Draws a run of bytes in lines of 16, the unit in which a GPU packs uniforms.

use std::ops::Range;

use super::table::Cell;
use crate::style::{FAINT, GOOD, PLAIN, WASTE};

pub const RULER: &str = "0   4   8   12";
const LINE_BYTES: u64 = 16;

/// Of a pattern that differs from line to line, this much is drawn.
const UNEVEN_LINES: u64 = 4;

/// `is_data` takes a byte's distance from the start, and repeats every `period` bytes.
pub fn draw(bytes: Range<u64>, period: u64, is_data: impl Fn(u64) -> bool) -> Vec<Cell> {
    let line = |index: u64| -> Line {
        std::array::from_fn(|column| match index * LINE_BYTES + column as u64 {
            byte if !bytes.contains(&byte) => Mark::Outside,
            byte if is_data(byte - bytes.start) => Mark::Data,
            _ => Mark::Padding,
        })
    };
    let (first, end) = (bytes.start / LINE_BYTES, bytes.end.div_ceil(LINE_BYTES));
    let is_short = end - first <= UNEVEN_LINES;
    let is_even = LINE_BYTES.checked_rem(period) == Some(0);

    let mut runs: Vec<(Line, u64)> = Vec::new();
    let mut add = |index, count| match (runs.last_mut(), line(index)) {
        (Some((last, total)), line) if *last == line => *total += count,
        (_, line) => runs.push((line, count)),
    };
    if is_even && !is_short {
        add(first, 1);
        add(first + 1, end - first - 2);
        add(end - 1, 1);
    } else {
        (first..end.min(first + UNEVEN_LINES)).for_each(|index| add(index, 1));
    }
    let mut cells = Vec::from_iter(runs.iter().map(|(line, count)| cell(line, *count)));
    if !is_even && !is_short {
        cells.push(Cell::new(FAINT, "⋮"));
    }
    cells
}

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Outside,
    Data,
    Padding,
}

type Line = [Mark; LINE_BYTES as usize];

fn cell(line: &Line, count: u64) -> Cell {
    let mut cell = Cell::default();
    for run in line.chunk_by(Mark::eq) {
        let (style, sign) = match run[0] {
            Mark::Outside => (PLAIN, " "),
            Mark::Data => (GOOD, "■"),
            Mark::Padding => (WASTE, "·"),
        };
        cell = cell.and(style, sign.repeat(run.len()));
    }
    if count > 1 { cell.and(FAINT, format!(" ×{count}")) } else { cell }
}
