//! LLVM's bitstream: nested blocks of records, shortened by abbreviations.
//!
//! The crates `llvm-bitcode` 0.4.1 and `llvm-bitstream` 0.0.3 would add derive macros to every
//! user's cold build, and they reserve memory by counts from the input.

use super::codes::{block_info, encoding, item};
use crate::model::Error;
use crate::model::dxil::DxilError;
use crate::model::error::within;
use crate::read::dxil::budget::Budget;
use crate::read::dxil::container::Region;
use crate::vocabulary::limits;

const MAGIC: u64 = 0xdec0_4342;
const CHAR6: &[u8; 64] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";

/// The id of a record with the first abbreviation. The id before it means none.
const FIRST_ABBREVIATION: usize = 4;

/// Every block that is read has an id below this.
const BLOCK_IDS: usize = 18;

/// Few records have more operands than this.
const USUAL_RECORD: usize = 64;

/// One operand of an abbreviation.
#[derive(Clone, Copy)]
enum FieldEncoding {
    Literal(u64),
    Fixed(u32),
    Vbr(u32),
    Char6,
    /// The abbreviation's last operand is the element's encoding.
    Array,
    Blob,
}

type Abbreviation = Vec<FieldEncoding>;

/// Where a block's contents lie, in bits.
#[derive(Clone, Copy)]
pub(in crate::read::dxil) struct StreamBlock {
    pub id: u64,
    id_width: u32,
    start: u64,
    end: u64,
}

impl StreamBlock {
    /// How many records to make room for. One takes about two words.
    pub(super) fn expected_records(self) -> usize {
        const MOST: u64 = 4096;
        ((self.end - self.start) / 64).min(MOST) as usize
    }
}

pub(super) enum Item {
    /// The cursor is past it already; [`Stream::enter`] reads it.
    Block(StreamBlock),
    /// A record with this code. Its operands are in [`Cursor::operands`].
    Record(u64),
}

/// A bitstream and the abbreviations that all its blocks of one id share.
pub(super) struct Stream<'a> {
    region: Region<'a>,
    budget: &'a Budget,
    shared: [Vec<Abbreviation>; BLOCK_IDS],
}

/// A place in one block.
pub(super) struct Cursor<'a> {
    bits: Bits<'a>,
    block: StreamBlock,
    own: Vec<Abbreviation>,
    /// The last record's code, then its operands.
    record: Vec<u64>,
    /// Where the last item began, in bytes from the start of the file.
    pub at: usize,
}

impl<'a> Stream<'a> {
    /// The stream and its first block.
    pub fn open(region: Region<'a>, budget: &'a Budget) -> Result<(Self, StreamBlock), Error> {
        let stream = Self { region, budget, shared: Default::default() };
        let end = region.bytes.len() as u64 * 8;
        let mut top = stream.enter(StreamBlock { id: u64::MAX, id_width: 2, start: 0, end });
        if top.bits.fixed(32)? == MAGIC
            && let Some(Item::Block(block)) = top.next(&stream)?
        {
            return Ok((stream, block));
        }
        Err(region.malformed())
    }

    pub fn enter(&self, block: StreamBlock) -> Cursor<'a> {
        let bytes = &self.region.bytes[..(block.end / 8) as usize];
        let bits = Bits { bytes, origin: self.region.start, position: block.start };
        let record = Vec::with_capacity(USUAL_RECORD);
        Cursor { at: bits.offset(), bits, block, own: Vec::new(), record }
    }

    /// Reads a `BLOCKINFO` block, whose abbreviations belong to the block id last selected.
    pub fn read_block_info(&mut self, block: StreamBlock) -> Result<(), Error> {
        let mut cursor = self.enter(block);
        let mut selected = u64::MAX;
        loop {
            let item = cursor.next(self)?;
            match self.shared.get_mut(index(selected)) {
                Some(shared) => shared.append(&mut cursor.own),
                None => cursor.own.clear(),
            }
            match (item, cursor.operands()) {
                (None, _) => return Ok(()),
                (Some(Item::Record(block_info::SELECT_BLOCK)), &[id, ..]) => selected = id,
                _ => {}
            }
        }
    }
}

/// A number from the stream as an index, which is out of every range if it does not fit.
pub(in crate::read::dxil) fn index(number: u64) -> usize {
    usize::try_from(number).unwrap_or(usize::MAX)
}

/// Text that is stored as one byte in each operand.
pub(super) fn text(operands: &[u64]) -> String {
    String::from_utf8_lossy_owned(operands.iter().map(|&byte| byte as u8).collect())
}

impl Cursor<'_> {
    pub fn operands(&self) -> &[u64] {
        self.record.get(1..).unwrap_or_default()
    }

    pub fn malformed(&self, what: &'static str) -> Error {
        DxilError::Malformed(what).at(self.at)
    }

    /// The next record or sub-block, or `None` at the block's end.
    pub fn next(&mut self, stream: &Stream<'_>) -> Result<Option<Item>, Error> {
        loop {
            self.at = self.bits.offset();
            self.record.clear();
            match self.bits.fixed(self.block.id_width)? {
                item::END_BLOCK => return self.end().map(|()| None),
                item::ENTER_BLOCK => {
                    return self.skip_block().map(|block| Some(Item::Block(block)));
                }
                item::DEFINE_ABBREVIATION => self.define_abbreviation(stream.budget)?,
                id => {
                    self.read_record(id, stream)?;
                    stream.budget.spend(Budget::RECORD + self.record.len(), self.at)?;
                    let code = self.record.first().ok_or_else(|| self.malformed("a record"))?;
                    return Ok(Some(Item::Record(*code)));
                }
            }
        }
    }

    /// The code of the next record, past any sub-blocks.
    pub fn next_record(&mut self, stream: &Stream<'_>) -> Result<Option<u64>, Error> {
        loop {
            match self.next(stream)? {
                Some(Item::Record(code)) => return Ok(Some(code)),
                Some(Item::Block(_)) => {}
                None => return Ok(None),
            }
        }
    }

    fn end(&mut self) -> Result<(), Error> {
        if self.bits.position.next_multiple_of(32) != self.block.end {
            return Err(self.malformed("the length of a block"));
        }
        Ok(())
    }

    fn skip_block(&mut self) -> Result<StreamBlock, Error> {
        let id = self.bits.vbr(8)?;
        let id_width = self.bits.vbr(4)?;
        if !(2..=32).contains(&id_width) {
            return Err(self.malformed("the header of a block"));
        }
        self.bits.seek(self.bits.position.next_multiple_of(32))?;
        let words = self.bits.fixed(32)?;
        let start = self.bits.position;
        let end = start + 32 * words;
        self.bits.seek(end)?;
        Ok(StreamBlock { id, id_width: id_width as u32, start, end })
    }

    fn define_abbreviation(&mut self, budget: &Budget) -> Result<(), Error> {
        let count = self.bits.vbr(5)?;
        budget.spend(index(count).saturating_add(4).saturating_mul(Budget::RECORD), self.at)?;
        let mut encodings = Vec::with_capacity(index(count).min(USUAL_RECORD));
        for _ in 0..count {
            encodings.push(self.encoding()?);
        }
        let scalars = match encodings[..] {
            // An element takes at least one bit, so an array is no longer than the input.
            [
                ..,
                FieldEncoding::Array,
                FieldEncoding::Fixed(_) | FieldEncoding::Vbr(_) | FieldEncoding::Char6,
            ] => &encodings[..encodings.len() - 2],
            [.., FieldEncoding::Blob] => &encodings[..encodings.len() - 1],
            _ => &encodings,
        };
        if scalars
            .iter()
            .any(|encoding| matches!(encoding, FieldEncoding::Array | FieldEncoding::Blob))
        {
            return Err(self.malformed("an abbreviation"));
        }
        self.own.push(encodings);
        Ok(())
    }

    fn encoding(&mut self) -> Result<FieldEncoding, Error> {
        if self.bits.fixed(1)? == 1 {
            return Ok(FieldEncoding::Literal(self.bits.vbr(8)?));
        }
        let kind = self.bits.fixed(3)?;
        let width =
            if matches!(kind, encoding::FIXED | encoding::VBR) { self.bits.vbr(5)? } else { 0 };
        Ok(match (kind, width) {
            (encoding::FIXED | encoding::VBR, 0) => FieldEncoding::Literal(0),
            (encoding::FIXED, 1..=32) => FieldEncoding::Fixed(width as u32),
            (encoding::VBR, 2..=32) => FieldEncoding::Vbr(width as u32),
            (encoding::ARRAY, _) => FieldEncoding::Array,
            (encoding::CHAR6, _) => FieldEncoding::Char6,
            (encoding::BLOB, _) => FieldEncoding::Blob,
            _ => return Err(self.malformed("an abbreviation")),
        })
    }

    fn read_record(&mut self, id: u64, stream: &Stream<'_>) -> Result<(), Error> {
        let (bits, record) = (&mut self.bits, &mut self.record);
        let shared = stream.shared.get(index(self.block.id)).map_or_default(Vec::as_slice);
        let encodings = match index(id).checked_sub(FIRST_ABBREVIATION) {
            None => {
                record.push(bits.vbr6()?);
                for _ in 0..bits.length()? {
                    record.push(bits.vbr6()?);
                }
                return Ok(());
            }
            Some(id) if id < shared.len() => &shared[id],
            Some(id) => self
                .own
                .get(id - shared.len())
                .ok_or_else(|| DxilError::Malformed("an abbreviation id").at(self.at))?,
        };
        for &encoding in encodings {
            match encoding {
                FieldEncoding::Array => {
                    let len = bits.length()?;
                    return bits.repeat(encodings[encodings.len() - 1], len, record);
                }
                FieldEncoding::Blob => {
                    let len = bits.length()?;
                    bits.seek(bits.position.next_multiple_of(32))?;
                    bits.repeat(FieldEncoding::Fixed(8), len, record)?;
                    return bits.seek(bits.position.next_multiple_of(32));
                }
                _ => record.push(bits.scalar(encoding)?),
            }
        }
        Ok(())
    }
}

/// Reads bits from the low end of each byte.
#[derive(Clone, Copy)]
struct Bits<'a> {
    bytes: &'a [u8],
    /// Where `bytes` begins in the file.
    origin: usize,
    /// The next bit, which is at most the end of `bytes`.
    position: u64,
}

impl Bits<'_> {
    fn offset(self) -> usize {
        self.origin + (self.position / 8) as usize
    }

    fn seek(&mut self, position: u64) -> Result<(), Error> {
        if position > self.bytes.len() as u64 * 8 {
            return Err(DxilError::Truncated("a block of the bitcode").at(self.offset()));
        }
        self.position = position;
        Ok(())
    }

    /// At least the next 57 bits. Those past the end are zero.
    fn peek(self) -> u64 {
        let rest = &self.bytes[(self.position / 8) as usize..];
        let word = match rest.first_chunk() {
            Some(&bytes) => u64::from_le_bytes(bytes),
            None => rest.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)),
        };
        word >> (self.position % 8)
    }

    /// Reads at most 32 bits.
    #[inline(always)]
    fn fixed(&mut self, width: u32) -> Result<u64, Error> {
        let value = self.peek() & ((1 << width) - 1);
        self.seek(self.position + u64::from(width)).map(|()| value)
    }

    fn vbr(&mut self, width: u32) -> Result<u64, Error> {
        let more = 1 << (width - 1);
        let (mut value, mut shift) = (0, 0);
        while shift < 64 {
            let chunk = self.fixed(width)?;
            value |= (chunk & !more) << shift;
            if chunk & more == 0 {
                return Ok(value);
            }
            shift += width - 1;
        }
        Err(DxilError::Malformed("a variable-width integer").at(self.offset()))
    }

    /// The same for chunks of six bits, as most operands have. Nearly all take one or two chunks,
    /// but which is hard to predict, so those are read without a branch.
    #[inline(always)]
    fn vbr6(&mut self) -> Result<u64, Error> {
        let bits = self.peek();
        let (low, has_high) = (bits & 31, bits >> 5 & 1);
        let high = (bits >> 6 & 63) * has_high;
        let end = self.position + 6 + 6 * has_high;
        if high > 31 || end > self.bytes.len() as u64 * 8 {
            return self.vbr(6);
        }
        self.position = end;
        Ok(high << 5 | low)
    }

    #[inline(always)]
    fn scalar(&mut self, encoding: FieldEncoding) -> Result<u64, Error> {
        match encoding {
            FieldEncoding::Literal(value) => Ok(value),
            FieldEncoding::Fixed(width) => self.fixed(width),
            FieldEncoding::Vbr(6) => self.vbr6(),
            FieldEncoding::Vbr(width) => self.vbr(width),
            _ => Ok(CHAR6[self.fixed(6)? as usize].into()),
        }
    }

    fn length(&mut self) -> Result<u64, Error> {
        let len = self.vbr6()?;
        within("the length of a bitcode record", len, limits::DXIL_RECORD_OPERANDS, self.offset())?;
        Ok(len)
    }

    fn repeat(
        &mut self,
        encoding: FieldEncoding,
        len: u64,
        record: &mut Vec<u64>,
    ) -> Result<(), Error> {
        for _ in 0..len {
            record.push(self.scalar(encoding)?);
        }
        Ok(())
    }
}
