//! Checks that stages form a pipeline.

use super::error::{LinkErrorKind, Parties};
use super::faults::Faults;
use super::shaders::{Entry, Shader, rank};
use crate::model::Format;
use crate::vocabulary::Stage;

pub(super) fn check_formats(shaders: &[Shader], faults: &mut Faults) {
    let first = |format| shaders.iter().find(|shader| shader.module.format() == format);
    if let (Some(spirv), Some(dxil)) = (first(Format::SpirV), first(Format::Dxil)) {
        let (spirv, origin) = (spirv.origin.file.to_owned(), dxil.origin);
        faults.blame(origin, LinkErrorKind::MixedFormats { spirv, dxil: origin.file.to_owned() });
    }
}

fn is_graphics(stage: Stage) -> bool {
    rank(stage) <= rank(Stage::Fragment)
}

/// Whether there is one entry point for each of several graphics stages.
pub(super) fn are_graphics_stages<'a>(entries: impl Iterator<Item = Entry<'a>>) -> bool {
    let mut seen = Vec::new();
    for stage in entries.map(|entry| entry.point.stage()) {
        if !is_graphics(stage) || seen.contains(&stage) {
            return false;
        }
        seen.push(stage);
    }
    seen.len() > 1
}

/// The graphics stages of a pipeline in their order. Empty if they form none, which is reported.
pub(super) fn chain<'a>(entries: &[Entry<'a>], faults: &mut Faults) -> Vec<Entry<'a>> {
    use Stage::{Mesh, Other, Task, TessellationControl, TessellationEvaluation};
    if entries.len() < 2 {
        return Vec::new();
    }
    let mut chain = entries.to_vec();
    chain.sort_by_key(|entry| rank(entry.point.stage()));
    let mut sound = true;
    for &[earlier, later] in chain.array_windows() {
        let both = || Parties::from([earlier.party(), later.party()]);
        let missing = |missing| LinkErrorKind::MissingStage { missing, between: both() };
        let kind = match (earlier.point.stage(), later.point.stage()) {
            (Other(_), _) | (Task, Mesh) | (TessellationControl, TessellationEvaluation) => {
                continue;
            }
            (first, second) if first.is_ray_tracing() && second.is_ray_tracing() => continue,
            (first, second) if first == second => LinkErrorKind::DuplicateStage(both()),
            (_, second) if !is_graphics(second) || matches!(second, Task | Mesh) => {
                LinkErrorKind::IncompatibleStages(both())
            }
            (TessellationControl, _) => missing(TessellationEvaluation),
            (_, TessellationEvaluation) => missing(TessellationControl),
            (Task, _) => missing(Mesh),
            _ => continue,
        };
        sound = false;
        faults.blame(later.origin, kind);
    }
    chain.retain(|entry| sound && is_graphics(entry.point.stage()));
    chain
}
