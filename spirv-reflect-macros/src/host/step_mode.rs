//! Tells from a vertex buffer's name when it moves on.

use heck::ToSnakeCase;
use spirv_reflect_core::vocabulary::StepMode;

const INSTANCE: [&str; 2] = ["instance", "instances"];
const VERTEX: [&str; 6] = ["vertex", "vertices", "vertexes", "vert", "verts", "vtx"];
const NEGATIONS: [&str; 7] = ["no", "non", "not", "un", "without", "except", "less"];

/// `None` where a reader could take the name either way.
pub fn of_name(name: &str) -> Option<StepMode> {
    let snake = name.to_snake_case();
    let words: Vec<_> = snake.split('_').map(|it| it.trim_end_matches(char::is_numeric)).collect();
    let has = |any: &[&str]| words.iter().any(|word| any.contains(word));
    if snake.contains("instanc") || has(&["inst", "insts"]) {
        let is_plain = name.contains("Instance") && (has(&INSTANCE) || name == "Instanced");
        (is_plain && !has(&VERTEX) && !has(&NEGATIONS)).then_some(StepMode::Instance)
    } else {
        // `PerObject` and `PerDraw` do not mean each vertex.
        (!has(&["per"]) || has(&VERTEX)).then_some(StepMode::Vertex)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_plain_name_decides() {
        let cases = [
            ("Vertex Positions PerVertex Skin Install Perspective", Some(StepMode::Vertex)),
            (
                "Instance Instances Instance2 Instanced PerInstance MeshInstanceData",
                Some(StepMode::Instance),
            ),
            ("NonInstanced NotPerInstance Uninstanced NoInstance Instanceless InstancedMesh", None),
            ("InstanceVertex VertexInstance Instancing instance INSTANCE InstData PerObject", None),
        ];
        for (names, step) in cases {
            names.split(' ').for_each(|name| assert_eq!(of_name(name), step, "{name}"));
        }
    }
}
