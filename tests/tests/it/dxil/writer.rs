//! Writes containers and bitcode that no compiler would.

pub const CONSTANTS: u64 = 11;
pub const FUNCTION: u64 = 12;
pub const METADATA: u64 = 15;
pub const TYPES: u64 = 17;

pub fn words(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

pub fn container(parts: &[(&str, &[u8])]) -> Vec<u8> {
    let start = 32 + 4 * parts.len();
    let (mut offsets, mut body) = (Vec::new(), Vec::new());
    for (name, payload) in parts {
        offsets.push((start + body.len()) as u32);
        body.extend([name.as_bytes(), &words(&[payload.len() as u32]), payload].concat());
    }
    let header = words(&[0, 0, 0, 0, 1, (start + body.len()) as u32, parts.len() as u32]);
    [b"DXBC", &header[..], &words(&offsets), &body].concat()
}

/// The payload of a container's part, and where it begins.
pub fn part<'a>(container: &'a [u8], name: &str) -> Option<(&'a [u8], usize)> {
    let word = |at: usize| u32::from_le_bytes(container[at..at + 4].try_into().unwrap()) as usize;
    let at = (0..word(28))
        .map(|index| word(32 + 4 * index))
        .find(|&at| container[at..].starts_with(name.as_bytes()))?;
    Some((&container[at + 8..][..word(at + 4)], at + 8))
}

/// A bitstream inside the module block. Every block's ids are 4 bits wide.
pub struct Bits {
    bytes: Vec<u8>,
    len: usize,
    /// Where the contents of each open block begin, in bytes.
    open: Vec<usize>,
}

impl Bits {
    pub fn module() -> Self {
        let mut bits = Self { bytes: Vec::new(), len: 0, open: Vec::new() };
        bits.fixed(0xdec0_4342, 32).enter(8).record(1, &[1]);
        bits
    }

    pub fn fixed(&mut self, value: u64, width: usize) -> &mut Self {
        self.bytes.resize((self.len + width).div_ceil(8), 0);
        for bit in 0..width {
            self.bytes[self.len / 8] |= ((value >> bit & 1) as u8) << (self.len % 8);
            self.len += 1;
        }
        self
    }

    pub fn vbr(&mut self, mut value: u64, width: usize) -> &mut Self {
        let more = 1 << (width - 1);
        while value >= more {
            self.fixed(value | more, width);
            value >>= width - 1;
        }
        self.fixed(value, width)
    }

    fn align(&mut self) -> &mut Self {
        self.fixed(0, self.len.next_multiple_of(32) - self.len)
    }

    pub fn enter(&mut self, id: u64) -> &mut Self {
        let width = if self.open.is_empty() { 2 } else { 4 };
        self.fixed(1, width).vbr(id, 8).vbr(4, 4).align().fixed(0, 32);
        self.open.push(self.bytes.len());
        self
    }

    pub fn end(&mut self) -> &mut Self {
        let start = self.fixed(0, 4).align().open.pop().unwrap();
        let len = (self.bytes.len() - start) as u32 / 4;
        self.bytes[start - 4..start].copy_from_slice(&len.to_le_bytes());
        self
    }

    pub fn record(&mut self, code: u64, operands: &[u64]) -> &mut Self {
        self.fixed(3, 4).vbr(code, 6).vbr(operands.len() as u64, 6);
        operands.iter().fold(self, |bits, &operand| bits.vbr(operand, 6))
    }

    pub fn text(&mut self, code: u64, text: &str) -> &mut Self {
        self.record(code, &text.bytes().map(u64::from).collect::<Vec<_>>())
    }

    /// Closes every block, and gives the `DXIL` part of a compute shader.
    pub fn part(&mut self) -> Vec<u8> {
        while !self.open.is_empty() {
            self.end();
        }
        let (len, magic) = (self.bytes.len() as u32, u32::from_le_bytes(*b"DXIL"));
        [words(&[5 << 16 | 0x60, len / 4 + 6, magic, 0x100, 16, len]), self.bytes.clone()].concat()
    }

    pub fn container(&mut self) -> Vec<u8> {
        container(&[("DXIL", &self.part())])
    }
}

/// A compute shader whose constant buffers have the type that `types` defines last.
///
/// Types 0 to 2 are `void`, `i32` and `void ()`. Value 0 is the entry point.
pub struct Shader {
    /// Records of the type table, from id 3 on.
    pub types: Vec<(u64, Vec<u64>)>,
    /// The record of value 1, the symbol of the buffers.
    pub symbol: (u64, Vec<u64>),
    /// The name of the buffers, and how many there are.
    pub buffers: (String, usize),
    pub body: Vec<(u64, Vec<u64>)>,
    /// How many times the entry point is listed.
    pub entry_points: usize,
}

impl Default for Shader {
    fn default() -> Self {
        Self {
            types: vec![(20, vec![0, 1])],
            symbol: (3, vec![]),
            buffers: ("buffer".into(), 1),
            body: vec![(1, vec![1]), (10, vec![])],
            entry_points: 1,
        }
    }
}

impl Shader {
    /// The id of the body's first result.
    pub const FIRST_LOCAL: u64 = 6;

    pub fn container(&self) -> Vec<u8> {
        let mut bits = Bits::module();
        bits.enter(TYPES).record(2, &[]).record(7, &[32]).record(21, &[0, 0]);
        for (code, operands) in &self.types {
            bits.record(*code, operands);
        }
        let pointer = 3 + self.types.len() as u64;
        bits.record(8, &[pointer - 1, 0]).end().record(8, &[2, 0, 0]);
        bits.enter(CONSTANTS).record(self.symbol.0, &self.symbol.1).record(1, &[1]);
        for integer in [0, 1, 3, u32::MAX.into()] {
            bits.record(4, &[integer << 1]);
        }
        bits.end().enter(METADATA);

        // Items count from 1: the function, the symbol, the four integers, then two names.
        let (function, symbol, zero, one, three, huge, name, main) = (1, 2, 3, 4, 5, 6, 7, 8);
        for (value, ty) in [2, pointer, 1, 1, 1, 1].into_iter().enumerate() {
            bits.record(2, &[ty, value as u64]);
        }
        bits.text(1, &self.buffers.0).text(1, "main");
        bits.record(3, &[zero, symbol, name, zero, zero, one, huge]); // 9: a buffer
        bits.record(3, &vec![9; self.buffers.1]).record(3, &[0, 0, 10]); // 11: all resources
        bits.record(3, &[function, main]); // 12: the entry point
        bits.record(3, &[three, zero]); // 13: a member at offset 0
        let (mut annotations, mut next) = (vec![zero], 14);
        for ((_, operands), ty) in self.types.iter().zip(3..).filter(|(it, _)| it.0 == 20) {
            bits.record(2, &[ty, 1])
                .record(3, &[vec![huge], vec![13; operands.len() - 1]].concat());
            annotations.extend([next, next + 1]);
            next += 2;
        }
        bits.record(3, &annotations).text(4, "dx.typeAnnotations").record(10, &[next - 1]);
        bits.text(4, "dx.resources").record(10, &[10]);
        bits.text(4, "dx.entryPoints").record(10, &vec![11; self.entry_points]);
        bits.end().enter(FUNCTION);
        for (code, operands) in &self.body {
            bits.record(*code, operands);
        }
        bits.container()
    }
}
