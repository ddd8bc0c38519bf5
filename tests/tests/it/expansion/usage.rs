//! A binding's constant tells what the code does with it. The values are read off the sources.

use spirv_reflect::vocabulary::Access;
use spirv_reflect::{Usage, include_shader};

include_shader!(mod direct3d = "fixtures/macro/usage.dxil");
include_shader! {
    mod passes {
        mod a = "fixtures/macro/usage-a.comp.spv";
        mod b = "fixtures/macro/usage-b.comp.spv";
    },
    shared(set 0)
}

const READ: Usage = Usage::STATIC.union(Usage::READ);
const WRITE: Usage = Usage::STATIC.union(Usage::WRITE);

#[test]
fn usage_is_what_the_code_does_and_not_what_it_declares() {
    use passes::a::bindings::{COUNTER, IDLE, PING, PONG, SIZED};
    assert_eq!([PING.access, PONG.access, SIZED.access, IDLE.access], [Access::ReadWrite; 4]);
    assert_eq!([PING.usage, PONG.usage], [READ, WRITE]);
    assert_eq!(COUNTER.usage, READ | WRITE | Usage::ATOMIC);
    assert_eq!([SIZED.usage, IDLE.usage], [Usage::STATIC, Usage::empty()]);
    const { assert!(PING.usage.reads() && !PING.usage.writes()) };
    const { assert!(PONG.usage.writes() && !PONG.usage.reads()) };
}

#[test]
fn each_member_has_its_own_usage_of_a_shared_set_and_the_group_has_all() {
    use passes::b::bindings::{COUNTER, PING, PONG};
    assert_eq!([PING.usage, PONG.usage, COUNTER.usage], [WRITE, Usage::empty(), Usage::empty()]);
    assert_eq!([passes::bindings::PING.usage, passes::bindings::PONG.usage], [READ | WRITE, WRITE]);
    assert_eq!(passes::a::LAYOUT.sets[0], passes::b::LAYOUT.sets[0]);
}

#[test]
fn a_write_through_one_alias_shows_on_all() {
    use passes::a::bindings::{BITS, FLOATS};
    assert_eq!([FLOATS.usage, BITS.usage], [READ | WRITE; 2]);
}

#[test]
fn dxil_tells_it_too() {
    assert_eq!([direct3d::bindings::PING.usage, direct3d::bindings::PONG.usage], [READ, WRITE]);
}
