const COUNT = 4; const MASK = 0xffffffff; const HALF = 1.0 / 2; const TYPED: i32 = -COUNT;
@id(7) override gain: f32 = 1.5;
override width = 8u;
override flip: bool = true;
override twice = gain * 2; // derived
override cells = 3;
var<workgroup> tile: array<f32, cells * 2>;
@group(0) @binding(0) var<storage, read_write> out: array<f32>;
@compute @workgroup_size(width, 2)
fn main() {
    if flip { workgroupBarrier(); }
    out[cells] = twice + tile[0] + f32(width);
}
