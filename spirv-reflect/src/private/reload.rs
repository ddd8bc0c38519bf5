//! What a generated `reload` calls.

use crate::{Module, ReloadError, Setting, Source, Unit, relink};

type Settings = &'static [Setting<'static>];

/// The names and bytes of a member's files, whether they are a pipeline, and its settings.
type Member<'a> = (&'a [(&'static str, &'static [u8])], bool, Settings);

/// The arguments of an `include_shader!`: its members, and the settings of the group.
pub type Shaders<'a> = (&'a [Member<'a>], Settings);

/// `Code` is `u32` for SPIR-V and `u8` for DXIL.
pub fn reload<Code: bytemuck::Pod, const N: usize>(
    shaders: Shaders,
    member: usize,
    files: [&[u8]; N],
) -> Result<[Vec<Code>; N], ReloadError> {
    let words = fit(shaders, member, &files)?;
    Ok(std::array::from_fn(|index| match &words[index][..] {
        [] => bytemuck::pod_collect_to_vec(files[index]),
        words => bytemuck::pod_collect_to_vec(words),
    }))
}

/// The SPIR-V to use for each file. DXIL has no words.
#[inline]
fn fit(
    (members, settings): Shaders,
    member: usize,
    files: &[&[u8]],
) -> Result<Vec<Vec<u32>>, ReloadError> {
    let renamed: Vec<_> =
        members[member].0.iter().zip(files).map(|(old, new)| (old.0, *new)).collect();
    let new = read(&renamed)?;
    let old = members.iter().map(|member| read(member.0)).collect::<Result<Vec<_>, _>>()?;
    let old: Vec<_> = old.iter().map(|modules| sources(modules)).collect();
    let units = old.iter().zip(members).map(|(sources, &(_, pipeline, settings))| Unit {
        sources,
        pipeline,
        settings,
    });
    let rewritten = relink(&units.collect::<Vec<_>>(), settings, member, &sources(&new))?;
    Ok(rewritten
        .into_iter()
        .zip(&new)
        .map(|(words, (_, module))| words.unwrap_or_else(|| module.words().to_vec()))
        .collect())
}

#[inline]
fn read(files: &[(&'static str, &[u8])]) -> Result<Vec<(&'static str, Module)>, ReloadError> {
    let modules = files.iter().map(|&(name, bytes)| match Module::from_bytes(bytes) {
        Ok(module) => Ok((name, module)),
        Err(error) => Err(ReloadError::Unreadable { name: name.to_owned(), error }),
    });
    modules.collect()
}

#[inline]
fn sources<'a>(modules: &'a [(&'static str, Module)]) -> Vec<Source<'a>> {
    modules.iter().map(|(name, module)| Source { name, module }).collect()
}
