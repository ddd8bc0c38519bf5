//! Orders stages, and checks that they form a pipeline.

use super::linker::Linker;
use super::shaders::Entry;
use crate::link::LinkErrorKind;
use crate::vocabulary::Stage;

/// Whether there is one entry point for each of several graphics stages.
pub(super) fn are_graphics_stages(entries: &[Entry]) -> bool {
    let mut seen = 0_u32;
    for entry in entries {
        let rank = rank(entry.point.stage());
        if rank > rank_of::FRAGMENT || seen & 1 << rank != 0 {
            return false;
        }
        seen |= 1 << rank;
    }
    entries.len() > 1
}

/// The graphics stages of a pipeline in their order. Empty if they form none, which is reported.
pub(super) fn chain<'a>(entries: &[Entry<'a>], linker: &mut Linker) -> Vec<Entry<'a>> {
    let mut chain = entries.to_vec();
    chain.sort_by_key(|entry| rank(entry.point.stage()));
    let mut sound = true;
    for pair in chain.windows(2) {
        let both = || Box::new([pair[0].party(), pair[1].party()]);
        let missing = |missing| LinkErrorKind::MissingStage { missing, between: both() };
        let stages = (pair[0].point.stage(), pair[1].point.stage());
        let kind = match (stages, rank(stages.0), rank(stages.1)) {
            (_, rank_of::RAY_TRACING, rank_of::RAY_TRACING) | (_, rank_of::OTHER, _) => continue,
            (_, first, second) if first == second => LinkErrorKind::DuplicateStage(both()),
            (_, _, rank_of::COMPUTE..) | (_, ..rank_of::TASK, rank_of::TASK | rank_of::MESH) => {
                LinkErrorKind::IncompatibleStages(both())
            }
            ((Stage::TessellationControl, Stage::TessellationEvaluation), ..)
            | ((Stage::Task, Stage::Mesh), ..) => continue,
            ((Stage::TessellationControl, _), ..) => missing(Stage::TessellationEvaluation),
            ((_, Stage::TessellationEvaluation), ..) => missing(Stage::TessellationControl),
            ((Stage::Task, _), ..) => missing(Stage::Mesh),
            _ => continue,
        };
        sound = false;
        linker.blame(pair[1].origin, kind);
        if !linker.proceed(1) {
            break;
        }
    }
    if sound && are_graphics_stages(&chain) { chain } else { Vec::new() }
}

mod rank_of {
    pub const TASK: u8 = 4;
    pub const MESH: u8 = 5;
    pub const FRAGMENT: u8 = 6;
    pub const COMPUTE: u8 = 7;
    pub const RAY_TRACING: u8 = 8;
    pub const OTHER: u8 = 9;
}

/// Graphics stages in the order that data flows, then the other kinds of pipeline.
pub(super) fn rank(stage: Stage) -> u8 {
    match stage {
        Stage::Vertex => 0,
        Stage::TessellationControl => 1,
        Stage::TessellationEvaluation => 2,
        Stage::Geometry => 3,
        Stage::Task => rank_of::TASK,
        Stage::Mesh => rank_of::MESH,
        Stage::Fragment => rank_of::FRAGMENT,
        Stage::Compute => rank_of::COMPUTE,
        Stage::Other(_) => rank_of::OTHER,
        _ => rank_of::RAY_TRACING,
    }
}
