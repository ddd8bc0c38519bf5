//! Rows of text in aligned columns.

use std::io::{self, Write};

use anstyle::Style;
use spirv_reflect::Inert;

use crate::style::{FAINT, TITLE};

/// A longer cell pushes the rest of its own row aside, and leaves the other rows alone.
const COLUMN_WIDTH: usize = 44;

/// One name can be 256 KB long and appear in thousands of rows.
const NAME_CHARS: usize = 120;

/// Text from a shader, made inert and, if it is absurdly long, cut short.
pub fn shown(name: &str) -> String {
    match name.char_indices().nth(NAME_CHARS) {
        Some((end, _)) => format!("{}…", Inert(&name[..end])),
        None => Inert(name).to_string(),
    }
}

#[derive(Default)]
pub struct Cell {
    styled: String,
    width: usize,
    flush_right: bool,
}

impl Cell {
    pub fn new(style: Style, text: impl AsRef<str>) -> Self {
        Self::default().and(style, text)
    }

    pub fn number(style: Style, number: impl ToString) -> Self {
        Self { flush_right: true, ..Self::new(style, number.to_string()) }
    }

    /// Appends text in another style.
    pub fn and(mut self, style: Style, text: impl AsRef<str>) -> Self {
        let text = text.as_ref();
        if !text.is_empty() {
            self.styled += &format!("{style}{text}{style:#}");
            self.width += text.chars().count();
        }
        self
    }
}

/// Columns in which no row has text are left out, with their headings.
#[derive(Default)]
pub struct Table {
    headings: &'static [&'static str],
    rows: Vec<Vec<Cell>>,
}

impl Table {
    pub fn new(headings: &'static [&'static str]) -> Self {
        Self { headings, rows: Vec::new() }
    }

    pub fn push(&mut self, row: impl Into<Vec<Cell>>) {
        self.rows.push(row.into());
    }

    /// Writes the table under a title, unless it is empty.
    pub fn write_section(self, title: &str, out: &mut impl Write) -> io::Result<()> {
        if !self.rows.is_empty() {
            writeln!(out, "\n{TITLE}{title}{TITLE:#}")?;
        }
        self.write(out)
    }

    pub fn write(self, out: &mut impl Write) -> io::Result<()> {
        let mut widths = vec![0; self.rows.iter().map(Vec::len).max().unwrap_or(0)];
        let mut headings = Vec::new();
        for (column, width) in widths.iter_mut().enumerate() {
            let mut cells = self.rows.iter().filter_map(|row| row.get(column));
            let widest = cells.clone().map(|cell| cell.width).max().unwrap_or(0);
            let heading = self.headings.get(column).filter(|_| widest > 0).unwrap_or(&"");
            *width = widest.max(heading.len()).min(COLUMN_WIDTH);
            let flush_right = cells.any(|cell| cell.flush_right);
            headings.push(Cell { flush_right, ..Cell::new(FAINT, heading) });
        }
        let headings = headings.iter().any(|cell| cell.width > 0).then_some(&headings);
        for row in headings.into_iter().chain(&self.rows) {
            let mut line = String::new();
            for (cell, &width) in row.iter().zip(&widths).filter(|(_, width)| **width > 0) {
                let gap = " ".repeat(width.saturating_sub(cell.width));
                let parts =
                    if cell.flush_right { [&gap, &cell.styled] } else { [&cell.styled, &gap] };
                line.extend(["  ", parts[0], parts[1]]);
            }
            writeln!(out, "{}", line.trim_end())?;
        }
        Ok(())
    }
}
