//! Views of a module's metadata.

use super::metadata::Stored;
use super::module::Bitcode;
use super::types::LlvmTypeId;
use super::values::ValueId;
use crate::model::Error;
use crate::model::dxil::DxilError;

/// A list of metadata. Reading an item as what it is not is an error that names the list.
#[derive(Clone, Copy)]
pub(in crate::read::dxil) struct List<'a> {
    bitcode: &'a Bitcode<'a>,
    items: &'a [u32],
    what: &'static str,
    pub at: usize,
}

/// An item of a [`List`]. One past the list's end is null.
#[derive(Clone, Copy)]
pub(in crate::read::dxil) struct Node<'a> {
    list: List<'a>,
    item: u32,
}

impl<'a> Bitcode<'a> {
    /// The named metadata, which is empty if the module lacks it.
    pub fn named(&'a self, name: &'static str) -> List<'a> {
        let found = self.metadata.named.iter().find(|named| named.0 == name);
        let items = found.map_or(&[][..], |named| self.metadata.items(&named.1));
        List { bitcode: self, items, what: name, at: self.at }
    }
}

impl<'a> List<'a> {
    pub fn len(self) -> usize {
        self.items.len()
    }

    pub fn get(self, index: usize) -> Node<'a> {
        Node { list: self, item: self.items.get(index).copied().unwrap_or(0) }
    }

    pub fn iter(self) -> impl Iterator<Item = Node<'a>> {
        self.items.iter().map(move |&item| Node { list: self, item })
    }

    pub fn u32(self, index: usize) -> Result<u32, Error> {
        self.get(index).u64().map(|value| value as u32)
    }

    /// In a list of tags and values in turn, the value of this tag, or null.
    pub fn tag(self, tag: u64) -> Node<'a> {
        let mut tags = (0..self.len()).step_by(2);
        let found = tags.find(|&index| self.get(index).integer() == Some(tag));
        self.get(found.map_or(usize::MAX, |index| index + 1))
    }

    pub fn malformed(self) -> Error {
        DxilError::Malformed(self.what).at(self.at)
    }
}

impl<'a> Node<'a> {
    fn entry(self) -> Option<&'a (Stored, u32)> {
        self.list.bitcode.metadata.entries.get((self.item as usize).checked_sub(1)?)
    }

    pub fn is_null(self) -> bool {
        self.item == 0
    }

    /// The list that describes `what`. Null is an empty list.
    pub fn list(self, what: &'static str) -> Result<List<'a>, Error> {
        let bitcode = self.list.bitcode;
        let (items, at) = match self.entry() {
            Some((Stored::List(range), at)) => (bitcode.metadata.items(range), *at as usize),
            _ if self.is_null() => (&[][..], self.list.at),
            _ => return Err(self.list.malformed()),
        };
        bitcode.budget.spend(items.len(), at)?;
        Ok(List { bitcode, items, what, at })
    }

    /// The string. Null is an empty one.
    pub fn text(self) -> Result<&'a str, Error> {
        let bitcode = self.list.bitcode;
        match self.entry() {
            Some((Stored::Text(range), at)) => {
                bitcode.budget.spend(range.len(), *at as usize)?;
                Ok(&bitcode.metadata.strings[range.start as usize..range.end as usize])
            }
            _ if self.is_null() => Ok(""),
            _ => Err(self.list.malformed()),
        }
    }

    /// The type and the id of a value of the module.
    pub fn value(self) -> Result<(LlvmTypeId, ValueId), Error> {
        match self.entry() {
            Some(&(Stored::Value(ty, id), _)) if id.index() < self.list.bitcode.values.len() => {
                Ok((ty, id))
            }
            _ => Err(self.list.malformed()),
        }
    }

    fn integer(self) -> Option<u64> {
        let (Stored::Value(_, id), _) = self.entry()? else { return None };
        self.list.bitcode.value(*id).integer()
    }

    pub fn u64(self) -> Result<u64, Error> {
        self.integer().ok_or_else(|| self.list.malformed())
    }

    /// The integer, or `None` for null.
    pub fn optional(self) -> Result<Option<u32>, Error> {
        if self.is_null() { Ok(None) } else { self.u64().map(|value| Some(value as u32)) }
    }
}
