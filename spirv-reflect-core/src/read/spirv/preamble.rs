//! Reads what precedes the declarations: entry points, modes and names.

use super::{Def, Reader};
use crate::model::records::{EntryPointRecord, MemberRecord, ModeRecord, Span};
use crate::model::{Error, ErrorKind};
use crate::spirv::instruction::split_string;
use crate::spirv::{ExecutionMode, ExecutionModel, Instruction, Op, SourceLanguage, Walk};
use crate::vocabulary::Stage;

impl<'w> Reader<'w> {
    #[inline(never)]
    pub(super) fn read_preamble(&mut self, start: u32, end: u32) -> Result<(), Error> {
        let mut debug_info = None;
        for this in Walk::new(self.words, start, end) {
            match this.op() {
                Op::NAME => self.name(this)?,
                Op::MEMBER_NAME => {
                    let name = self.string(this, 3);
                    if let Some(member) = self.member(this.word(1)?, this.word(2)?) {
                        member.name = name;
                    }
                }
                Op::DECORATE | Op::DECORATE_ID | Op::DECORATE_STRING => {
                    self.decorate(this.word(1)?, this)?;
                }
                Op::MEMBER_DECORATE | Op::MEMBER_DECORATE_ID_EXT | Op::MEMBER_DECORATE_STRING => {
                    self.decorate_member(this.word(1)?, this.word(2)?, this)?;
                }
                Op::GROUP_DECORATE | Op::GROUP_MEMBER_DECORATE => self.apply_group(this)?,
                Op::ENTRY_POINT => self.declare_entry_point(this)?,
                Op::EXECUTION_MODE | Op::EXECUTION_MODE_ID => {
                    let (function, mode) = (this.word(1)?, ExecutionMode(this.word(2)?));
                    let operands = Span { start: this.at + 3, len: this.words.len() as u32 - 3 };
                    let by_id = this.op() == Op::EXECUTION_MODE_ID;
                    self.module.modes.push(ModeRecord { function, mode, operands, by_id });
                }
                Op::CAPABILITY | Op::EXTENSION => self.module.extensions_end = this.end(),
                Op::SOURCE => {
                    let language = SourceLanguage(this.word(1)?);
                    self.module.source_language.get_or_insert(language);
                }
                Op::EXT_INST_IMPORT => self.import(this, &mut debug_info)?,
                _ => {}
            }
        }
        if let (Some(set), None) = (debug_info, self.module.source_language) {
            self.module.source_language = self.debug_language(set, end);
        }
        Ok(())
    }

    /// With rich debug info, glslang writes no `OpSource`: only the compilation unit tells.
    #[cold]
    fn debug_language(&self, debug_info: u32, mut at: u32) -> Option<SourceLanguage> {
        const COMPILATION_UNIT: u32 = 1;
        loop {
            let this = Instruction::at(self.words, at).filter(|this| this.op() != Op::FUNCTION)?;
            if let &[_, _, _, set, COMPILATION_UNIT, _, _, _, language] = this.words
                && (this.op(), set) == (Op::EXT_INST, debug_info)
            {
                return self.plain_index(language).map(SourceLanguage);
            }
            at = this.end();
        }
    }

    #[inline(always)]
    fn name(&mut self, this: Instruction<'_>) -> Result<(), Error> {
        match self.ids.get(this.word(1)?) {
            Def::Type { ty, .. } => self.module.types[ty.index()].name = self.string(this, 2),
            Def::Variable { index, .. } => {
                self.module.variables[index as usize].name = self.string(this, 2);
            }
            Def::Open { index } => self.open_constants[index as usize].name = self.string(this, 2),
            _ => {}
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn member(&mut self, id: u32, index: u32) -> Option<&mut MemberRecord> {
        let Def::Type { ty, .. } = self.ids.get(id) else { return None };
        let members = self.module.types[ty.index()].members;
        (index < members.len).then(|| &mut self.module.members[(members.start + index) as usize])
    }

    /// The string that starts at an operand. ASCII stays where it is, in the code.
    #[inline(always)]
    pub(super) fn string(&mut self, this: Instruction<'_>, operand: usize) -> Span {
        const ONES: u128 = u128::MAX / 0xff;
        let code: &[u8] = bytemuck::cast_slice(self.words);
        let (start, end) = ((this.at as usize + operand) * 4, this.end() as usize * 4);
        let mut at = start;
        // Finds the first byte that is zero or not ASCII, sixteen at a time: one step for most names.
        while cfg!(target_endian = "little")
            && at < end
            && let Some(&chunk) = code[at..].first_chunk()
        {
            let bytes = u128::from_le_bytes(chunk);
            let zero_or_high = (bytes.wrapping_sub(ONES) | bytes) & (ONES << 7);
            at += zero_or_high.trailing_zeros() as usize / 8;
            if zero_or_high != 0 {
                if at < end && code[at] == 0 {
                    return Span::in_code(start as u32, (at - start) as u32);
                }
                break;
            }
        }
        self.copy_string(this.words.get(operand..).unwrap_or_default())
    }

    #[cold]
    fn copy_string(&mut self, words: &[u32]) -> Span {
        self.module.intern(&split_string(words).0)
    }

    fn import(&mut self, this: Instruction<'_>, debug_info: &mut Option<u32>) -> Result<(), Error> {
        const GLSL_STD_450: [u32; 4] = [
            u32::from_le_bytes(*b"GLSL"),
            u32::from_le_bytes(*b".std"),
            u32::from_le_bytes(*b".450"),
            0,
        ];
        let id = this.word(1)?;
        if this.words[2..] == GLSL_STD_450 {
            return self.ids.define(id, Def::GlslSet, this);
        }
        let (name, _) = split_string(&this.words[2..]);
        if name.starts_with("NonSemantic.Shader.DebugInfo.") {
            *debug_info = Some(id);
        }
        if name.starts_with("NonSemantic.") || name.contains("DebugInfo") {
            return self.ids.define(id, Def::DebugSet, this);
        }
        Ok(())
    }

    fn declare_entry_point(&mut self, this: Instruction<'_>) -> Result<(), Error> {
        this.word(3)?;
        let stage = match ExecutionModel(this.words[1]) {
            ExecutionModel::VERTEX => Stage::Vertex,
            ExecutionModel::TESSELLATION_CONTROL => Stage::TessellationControl,
            ExecutionModel::TESSELLATION_EVALUATION => Stage::TessellationEvaluation,
            ExecutionModel::GEOMETRY => Stage::Geometry,
            ExecutionModel::FRAGMENT => Stage::Fragment,
            ExecutionModel::GL_COMPUTE => Stage::Compute,
            ExecutionModel::TASK_NV | ExecutionModel::TASK_EXT => Stage::Task,
            ExecutionModel::MESH_NV | ExecutionModel::MESH_EXT => Stage::Mesh,
            ExecutionModel::RAY_GENERATION_KHR => Stage::RayGeneration,
            ExecutionModel::INTERSECTION_KHR => Stage::Intersection,
            ExecutionModel::ANY_HIT_KHR => Stage::AnyHit,
            ExecutionModel::CLOSEST_HIT_KHR => Stage::ClosestHit,
            ExecutionModel::MISS_KHR => Stage::Miss,
            ExecutionModel::CALLABLE_KHR => Stage::Callable,
            ExecutionModel::KERNEL => return Err(this.fault(ErrorKind::OpenClKernel)),
            ExecutionModel(other) => Stage::Other(other),
        };
        let record = EntryPointRecord::new(self.string(this, 3), stage);
        self.module.entry_points.push(EntryPointRecord { origin: this.at, ..record });
        Ok(())
    }
}
