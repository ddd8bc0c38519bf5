//! The `DXBC` container and the header of the programs in it.

use std::ffi::CStr;

use super::budget::Budget;
use crate::model::Error;
use crate::model::dxil::DxilError;

/// A stretch of the file that knows where it is and what it is called.
#[derive(Clone, Copy)]
pub(super) struct Region<'a> {
    pub bytes: &'a [u8],
    pub start: usize,
    pub what: &'static str,
}

impl<'a> Region<'a> {
    /// The `len` bytes at `offset`, which hold `what`.
    pub fn part(self, offset: usize, len: usize, what: &'static str) -> Result<Self, Error> {
        let start = self.start + offset.min(self.bytes.len());
        let bytes = self.bytes.get(offset..).and_then(|rest| rest.get(..len));
        bytes
            .map(|bytes| Self { bytes, start, what })
            .ok_or_else(|| DxilError::Truncated(what).at(start))
    }

    /// The `N` little-endian words at `offset`.
    pub fn words<const N: usize>(self, offset: usize) -> Result<[u32; N], Error> {
        let (words, _) = self.part(offset, 4 * N, self.what)?.bytes.as_chunks();
        Ok(std::array::from_fn(|index| u32::from_le_bytes(words[index])))
    }

    /// The `count` records of `stride` bytes at `offset`.
    pub fn table(
        self,
        offset: u32,
        count: u32,
        stride: usize,
    ) -> Result<impl Iterator<Item = Self>, Error> {
        if stride == 0 {
            return Err(self.malformed());
        }
        let table = self.part(offset as usize, stride.saturating_mul(count as usize), self.what)?;
        let records = table.bytes.chunks_exact(stride).enumerate();
        Ok(records.map(move |(index, bytes)| Self {
            bytes,
            start: table.start + index * stride,
            ..table
        }))
    }

    /// The text at `offset`, which ends with a zero byte.
    pub fn text(self, offset: u32, budget: &Budget) -> Result<&'a str, Error> {
        let rest = self.bytes.get(offset as usize..).unwrap_or_default();
        let text = CStr::from_bytes_until_nul(rest).ok().and_then(|text| text.to_str().ok());
        let text = text.ok_or_else(|| self.malformed())?;
        budget.spend(text.len(), self.start).map(|()| text)
    }

    pub fn malformed(self) -> Error {
        DxilError::Malformed(self.what).at(self.start)
    }
}

/// Whether a file is a `STAT` part with no container around it.
pub(crate) fn is_bare_reflection(bytes: &[u8]) -> bool {
    bytes.starts_with(b"STAT") && bytes.get(16..20) == Some(b"DXIL")
}

/// The parts of a container that reflection reads.
pub(super) struct Container<'a> {
    /// The program that runs.
    pub program: ProgramPart<'a>,
    /// A copy of the program that kept its names and struct annotations.
    pub reflection: Option<ProgramPart<'a>>,
    pub root_signature: Option<Region<'a>>,
    pub runtime_data: Option<Region<'a>>,
    pub validation: Option<Region<'a>>,
    pub signatures: [Option<Region<'a>>; 3],
}

/// A program header and the bitcode behind it.
pub(super) struct ProgramPart<'a> {
    pub kind: u32,
    pub shader_model: (u8, u8),
    pub bitcode: Region<'a>,
}

impl<'a> Container<'a> {
    pub fn read(bytes: &'a [u8]) -> Result<Self, Error> {
        if is_bare_reflection(bytes) {
            return Err(DxilError::ReflectionOnly.at(0));
        }
        let file = Region { bytes, start: 0, what: "the container's header" };
        let [version, size, count] = file.words(20)?;
        if version & 0xffff != 1 {
            let found = u64::from(version & 0xffff);
            return Err(DxilError::Version { of: "the container", found }.at(20));
        }
        let file = file.part(0, size as usize, "the container")?;

        let [mut program, mut statistics, mut debug, mut root_signature] = [None; 4];
        let (mut runtime_data, mut validation, mut signatures) = (None, None, [None; 3]);
        for entry in file.table(32, count, 4)? {
            let [offset] = entry.words(0)?;
            let header = file.part(offset as usize, 8, "a part's header")?;
            let [name, len] = header.words(0)?;
            let (slot, what) = match &name.to_le_bytes() {
                b"DXIL" => (&mut program, "the `DXIL` part"),
                b"STAT" => (&mut statistics, "the `STAT` part"),
                b"ILDB" => (&mut debug, "the `ILDB` part"),
                b"RTS0" => (&mut root_signature, "the root signature"),
                b"RDAT" => (&mut runtime_data, "the `RDAT` part"),
                b"PSV0" => (&mut validation, "the `PSV0` part"),
                b"ISG1" => (&mut signatures[0], "the `ISG1` part"),
                b"OSG1" => (&mut signatures[1], "the `OSG1` part"),
                b"PSG1" => (&mut signatures[2], "the `PSG1` part"),
                b"SHDR" | b"SHEX" => return Err(DxilError::ShaderModel5.at(header.start)),
                _ => (&mut None, "a part"),
            };
            if slot.replace(file.part(header.start + 8, len as usize, what)?).is_some() {
                return Err(DxilError::Malformed("the list of parts").at(entry.start));
            }
        }

        let Some(program) = program.or(debug) else {
            return Err(match (statistics, root_signature) {
                (Some(part), _) => DxilError::ReflectionOnly.at(part.start),
                (_, Some(part)) => DxilError::RootSignatureOnly.at(part.start),
                _ => DxilError::NoShader.at(32),
            });
        };
        Ok(Self {
            program: ProgramPart::read(program)?,
            reflection: statistics.or(debug).map(ProgramPart::read).transpose()?,
            root_signature,
            runtime_data,
            validation,
            signatures,
        })
    }
}

impl<'a> ProgramPart<'a> {
    fn read(part: Region<'a>) -> Result<Self, Error> {
        let [version, _, magic, dxil_version, offset, len] = part.words(0)?;
        if magic.to_le_bytes() != *b"DXIL" {
            return Err(part.malformed());
        }
        if dxil_version >> 8 != 1 {
            let found = u64::from(dxil_version >> 8);
            return Err(DxilError::Version { of: "DXIL", found }.at(part.start + 12));
        }
        Ok(Self {
            kind: version >> 16,
            shader_model: (version as u8 >> 4, version as u8 & 0xf),
            bitcode: part.part((offset as usize).saturating_add(8), len as usize, "the bitcode")?,
        })
    }
}
