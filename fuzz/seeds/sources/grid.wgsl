struct Grid {
    // Cells.
    @align(16) cells: array<vec4<f32>, 4>,
    count: u32 /* a /* nested */ one */
}
@compute @workgroup_size(1) fn main() {}
