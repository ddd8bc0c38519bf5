//! Sums up what the entry points that are kept do with each variable.

use super::shaders::Shader;
use crate::model::Usage;
use crate::vocabulary::Stages;

/// What the entry points of a module do with a variable.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    pub stages: Stages,
    pub usage: Usage,
    by_dropped_entry: bool,
    /// The index of the last entry point that uses it.
    pub entry: usize,
}

impl Reach {
    /// For each variable of the shader.
    pub fn of(shader: &Shader) -> Vec<Self> {
        let mut entries = shader.module.entry_points();
        let stages = match (entries.next(), &shader.kept[..]) {
            (Some(only), [true]) => only.stage().flag(),
            _ => Stages::empty(),
        };
        let by_dropped_entry = !shader.kept.is_empty() && !shader.kept.contains(&true);
        let unused = Self { stages, usage: Usage::empty(), by_dropped_entry, entry: 0 };
        let mut all = vec![unused; shader.module.variables().len()];
        for (index, entry) in shader.module.entry_points().enumerate() {
            for (variable, usage) in entry.variables() {
                let reach = &mut all[variable.index()];
                if !usage.contains(Usage::STATIC) {
                    continue;
                } else if shader.kept[index] {
                    reach.entry = index;
                    reach.stages |= entry.stage().flag();
                    reach.usage |= usage;
                } else {
                    reach.by_dropped_entry = true;
                }
            }
        }
        all
    }

    pub fn is_used(self) -> bool {
        !self.usage.is_empty()
    }

    /// Whether it goes with the entry points that are left out.
    pub fn is_dropped(self) -> bool {
        self.by_dropped_entry && !self.is_used()
    }
}
