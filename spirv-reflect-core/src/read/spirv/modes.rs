//! Finds each entry point's execution modes and its workgroup size.

use super::Reader;
use crate::model::records::{ModeRecord, Span};
use crate::model::{Axis, WorkgroupSize};
use crate::spirv::ExecutionMode;
use crate::vocabulary::Stage;

impl Reader<'_> {
    /// The modes are sorted by function.
    pub(super) fn modes_of(&self, function: u32) -> Span {
        let start = self.module.modes.partition_point(|mode| mode.function < function);
        let len = self.module.modes[start..].partition_point(|mode| mode.function == function);
        Span { start: start as u32, len: len as u32 }
    }

    /// The built-in constant, where there is one, overrides the modes.
    pub(super) fn workgroup_size(&self, stage: Stage, modes: Span) -> Option<WorkgroupSize> {
        if !stage.has_workgroups() {
            return None;
        }
        let [x, y, z] = match self.workgroup_size {
            Some(id) => match self.lanes(id)?[..] {
                [x, y, z] => [x.count()?, y.count()?, z.count()?],
                _ => return None,
            },
            None => self.local_size(&self.module.modes[modes.range()])?,
        };
        Some(WorkgroupSize { size: [x.0, y.0, z.0], axes: [x.1, y.1, z.1] })
    }

    fn local_size(&self, modes: &[ModeRecord]) -> Option<[(u32, Axis); 3]> {
        modes.iter().find_map(|mode| match (mode.mode, &self.words[mode.operands.range()]) {
            (ExecutionMode::LOCAL_SIZE, &[x, y, z]) => {
                Some([(x, Axis::Fixed), (y, Axis::Fixed), (z, Axis::Fixed)])
            }
            (ExecutionMode::LOCAL_SIZE_ID, &[x, y, z]) => {
                Some([self.count(x)?, self.count(y)?, self.count(z)?])
            }
            _ => None,
        })
    }

    /// Replaces operands that are constants by their values.
    pub(super) fn evaluate_modes(&mut self) {
        for index in 0..self.module.modes.len() {
            let ModeRecord { operands, by_id: true, .. } = self.module.modes[index] else {
                continue;
            };
            self.module.modes[index].operands.start = self.module.mode_values.len() as u32;
            for &id in &self.words[operands.range()] {
                self.module.mode_values.push(self.count(id).map_or(id, |(value, _)| value));
            }
        }
    }
}
