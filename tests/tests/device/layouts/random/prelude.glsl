#version 460
#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_explicit_arithmetic_types : require

layout(binding = 0) buffer Flat { uint64_t leaves[]; };
layout(buffer_reference) buffer Node;
layout(buffer_reference) buffer Node { Node next; };
uint visited = 0;

#define BITS(T, to, from) \
    uint64_t bits(T x) { return uint64_t(to(x)); } \
    T like(T x, uint64_t given) { return from; }
BITS(int8_t, uint8_t, int8_t(given))
BITS(uint8_t, uint8_t, uint8_t(given))
BITS(int16_t, uint16_t, int16_t(given))
BITS(uint16_t, uint16_t, uint16_t(given))
BITS(int, uint, int(given))
BITS(uint, uint, uint(given))
BITS(int64_t, uint64_t, int64_t(given))
BITS(uint64_t, uint64_t, given)
BITS(float16_t, float16BitsToUint16, uint16BitsToFloat16(uint16_t(given)))
BITS(float, floatBitsToUint, uintBitsToFloat(uint(given)))
BITS(double, doubleBitsToUint64, uint64BitsToDouble(given))
BITS(Node, uint64_t, Node(given))

#define EACH(i, len) [[dont_unroll]] for (int i = 0; i < len; i++)
#define COPY(x) { leaves[visited] = bits(x); visited++; }
#define EXCHANGE(x) { uint64_t given = leaves[visited]; COPY(x) x = like(x, given); }
