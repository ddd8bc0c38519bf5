//! Metadata: the strings, values and lists in which DXIL describes a shader.

use std::ops::Range;

use super::stream::{Block, Stream, text};
use super::types::{LlvmTypeId, Types};
use super::values::ValueId;
use crate::model::Error;

#[derive(Default)]
pub(super) struct Metadata {
    /// Each with its place in the file.
    pub entries: Vec<(Entry, u32)>,
    /// The items of all lists: an entry's position plus one, or zero for null.
    items: Vec<u32>,
    pub strings: String,
    pub named: Vec<(String, Range<u32>)>,
}

pub(super) enum Entry {
    Text(Range<u32>),
    Value(LlvmTypeId, ValueId),
    List(Range<u32>),
    DebugInfo,
}

impl Metadata {
    pub fn read(&mut self, stream: &Stream<'_>, block: Block, types: &Types) -> Result<(), Error> {
        let mut cursor = stream.enter(block);
        let mut name = String::new();
        while let Some(code) = cursor.next_record(stream)? {
            let entry = match (code, cursor.operands()) {
                (1, bytes) => {
                    let start = self.strings.len() as u32;
                    self.strings.push_str(&text(bytes));
                    Entry::Text(start..self.strings.len() as u32)
                }
                (2, operands) => match (operands, operands.first().and_then(|&ty| types.id(ty))) {
                    (&[_, value], Some(ty)) => Entry::Value(ty, ValueId::new(value)),
                    _ => return Err(cursor.malformed("a metadata value")),
                },
                (3 | 5, items) => Entry::List(self.store(items, 0)),
                (4, bytes) => {
                    name = text(bytes);
                    continue;
                }
                (10, items) => {
                    let items = self.store(items, 1);
                    self.named.push((std::mem::take(&mut name), items));
                    continue;
                }
                (6, _) => continue,
                _ => Entry::DebugInfo,
            };
            self.entries.push((entry, cursor.at as u32));
        }
        Ok(())
    }

    fn store(&mut self, items: &[u64], bias: u64) -> Range<u32> {
        let start = self.items.len() as u32;
        self.items
            .extend(items.iter().map(|item| item.saturating_add(bias).min(u32::MAX.into()) as u32));
        start..self.items.len() as u32
    }

    pub fn items(&self, range: &Range<u32>) -> &[u32] {
        &self.items[range.start as usize..range.end as usize]
    }
}
