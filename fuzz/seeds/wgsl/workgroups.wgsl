const N = 2u;
override x = 4u;
override y: u32 = N;
override z = 1u;
override area = x * y;
const_assert N > 1;
@compute @workgroup_size(x, y, 1) fn a() { let n = area; }
@compute @workgroup_size(z + 1, N) fn b() { var v = array(x, y); v[z] = 0; }
