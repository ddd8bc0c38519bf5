//! What rustc makes of each generated struct is what the reference tools say of its block.

use std::collections::BTreeMap;

use serde_json::Value;
use spirv_reflect_tests::files;
use spirv_reflect_tests::scratch::Scratch;
use syn::{Item, ItemMod, Type};

use crate::outside::corpus::{self, Shader};
use crate::outside::reference::{self, Leaf, items};

/// The generated source of each shader. It is read for its names alone.
fn sources(shaders: &[Shader]) -> Vec<String> {
    let source = |(index, shader): (usize, &Shader)| {
        format!(
            "spirv_reflect::__private::generated_source!(facade {}),\n",
            shader.arguments(index)
        )
    };
    let sources: String = shaders.iter().enumerate().map(source).collect();
    let scratch = Scratch::new("corpus-sources");
    scratch.write(
        "src/main.rs",
        format!("fn main() {{ print!(\"{{}}\", [\n{sources}].join(\"\\0\")); }}"),
    );
    scratch.cargo(&["run"]).clean().split('\0').map(str::to_owned).collect()
}

/// Statements that measure every buffer and push-constant block of module `index`.
fn measurements(index: usize, source: &str) -> String {
    let mut code = String::new();
    let root = syn::parse_str(source).unwrap();
    for item in items_of(&root) {
        match item {
            Item::Struct(item) => {
                let fields = item.fields.iter().filter(|field| name_of(&field.ty) != "Padding");
                let fields: Vec<_> =
                    fields.map(|it| it.ident.as_ref().unwrap().to_string()).collect();
                code += &format!("measured!(m{index}::{}: {});\n", item.ident, fields.join(" "));
            }
            Item::Mod(module) => {
                for item in items_of(module) {
                    let Item::Const(constant) = item else { continue };
                    let it = format!("m{index}::{}::{}", module.ident, constant.ident);
                    code += &match name_of(&constant.ty).as_str() {
                        "UniformBuffer" | "StorageBuffer" => {
                            format!("block({index}, &[{it}.set, {it}.binding], &*{it});\n")
                        }
                        "PushConstants" => format!("block({index}, &[], &{it});\n"),
                        _ => continue,
                    };
                }
            }
            _ => {}
        }
    }
    code
}

fn items_of(module: &ItemMod) -> &[Item] {
    &module.content.as_ref().unwrap().1
}

/// The last name in a type's path. Empty for an array.
fn name_of(ty: &Type) -> String {
    let Type::Path(ty) = ty else { return String::new() };
    ty.path.segments.last().unwrap().ident.to_string()
}

/// The leaves of the generated blocks, by module and slot. Aliases share a slot.
fn measure(shaders: &[Shader]) -> BTreeMap<(usize, Vec<u64>), Vec<Vec<Leaf>>> {
    let sources = sources(shaders);
    let body: String =
        sources.iter().enumerate().map(|(index, source)| measurements(index, source)).collect();
    let includes = corpus::includes("spirv_reflect", shaders);
    let main = format!(
        "#![allow(non_local_definitions)]\n#[macro_use]\nmod measure;\nuse measure::*;\n\
         {includes}fn main() {{\n{body}}}\n"
    );
    let scratch = Scratch::new("corpus-offsets");
    scratch.write("src/measure.rs", files::read(&files::fixture("hosts/measure.rs")));
    let output = scratch.write("src/main.rs", main).cargo(&["run"]).clean();

    let mut blocks = BTreeMap::<_, Vec<_>>::new();
    for line in output.lines() {
        let (module, slot, leaves): (_, _, Vec<Option<_>>) = serde_json::from_str(line).unwrap();
        let leaf = |(name, offset, steps, scalar)| Leaf { name, offset, steps, scalar };
        let leaves = leaves.into_iter().flatten().map(leaf).collect();
        blocks.entry((module, slot)).or_default().push(leaves);
    }
    blocks
}

/// Rust spells a name in its own case, and numbers those that would be the same. The element of a
/// runtime array has no name.
fn same_name(generated: &str, wanted: &str) -> bool {
    let letters = |name: &str| {
        let letters = name.trim_start_matches("r#").chars().filter(|c| c.is_alphanumeric());
        letters.collect::<String>().to_lowercase()
    };
    let numbered = |rest: &str| rest.chars().all(|c| c.is_ascii_digit());
    generated.is_empty()
        || wanted.is_empty()
        || letters(generated).strip_prefix(&letters(wanted)).is_some_and(numbered)
}

fn same_leaf(generated: &Leaf, wanted: &Leaf) -> bool {
    let mut numbers = generated.steps.as_flattened().iter().zip(wanted.steps.as_flattened());
    (generated.offset, &generated.scalar) == (wanted.offset, &wanted.scalar)
        && generated.steps.len() == wanted.steps.len()
        && numbers.all(|(generated, wanted)| wanted.is_none() || generated == wanted)
        && same_name(&generated.name, &wanted.name)
}

fn same_block(generated: &[Leaf], wanted: &[Leaf]) -> bool {
    generated.len() == wanted.len() && generated.iter().zip(wanted).all(|(a, b)| same_leaf(a, b))
}

/// How many numbers the members of `owner` have under `key`, nested members included.
fn count(owner: &Value, key: &str) -> usize {
    let one = |member: &Value| usize::from(member[key].is_u64()) + count(member, key);
    items(&owner["members"]).iter().map(one).sum()
}

#[test]
#[ignore = "needs SHADER_CORPUS"]
fn every_offset_and_stride_equals_the_reference_answer() {
    let shaders = corpus::spirv().0;
    let mut generated = measure(&shaders);
    let (mut faults, mut compared) = (Vec::new(), Vec::new());
    for (index, Shader { path, answer, .. }) in shaders.iter().enumerate() {
        let mut wanted = BTreeMap::<_, Vec<_>>::new();
        for (slot, block) in reference::blocks(answer) {
            if reference::is_contested(answer, &slot)
                && !generated.contains_key(&(index, slot.clone()))
            {
                println!("{} {slot:?}: another kind of variable has the slot", path.display());
                continue;
            }
            wanted.entry(slot).or_default().push(reference::leaves(block));
            compared.push(block);
        }
        for (slot, wanted) in wanted {
            let found = generated.remove(&(index, slot.clone())).unwrap_or_default();
            let none_missing = wanted.iter().all(|b| found.iter().any(|a| same_block(a, b)));
            let none_extra = found.iter().all(|a| wanted.iter().any(|b| same_block(a, b)));
            if !none_missing || !none_extra {
                let path = path.display();
                faults.push(format!("{path} {slot:?}\n found {found:?}\nwanted {wanted:?}"));
            }
        }
    }
    for (index, slot) in generated.into_keys() {
        let Shader { path, answer, .. } = &shaders[index];
        if answer[if slot.is_empty() { "push_constants" } else { "bindings" }].is_null() {
            println!("{} {slot:?}: the reference answer says nothing", path.display());
        } else {
            faults.push(format!("{} {slot:?}: not in the reference answer", path.display()));
        }
    }
    let [offsets, array_strides, matrix_strides] = ["offset", "array_stride", "matrix_stride"]
        .map(|key| compared.iter().map(|block| count(block, key)).sum::<usize>());
    println!(
        "compared {offsets} offsets, {array_strides} array strides and {matrix_strides} matrix \
         strides in {} blocks of {} modules",
        compared.len(),
        shaders.len()
    );
    assert!(faults.is_empty(), "{} blocks differ:\n{}", faults.len(), faults.join("\n"));
    assert!(offsets > 0);
}
