// For kernels that take a DeviceArray, and are written once for every element type. A type is one
// of u8, u16, i16, i32, f16 and f32, as macro_for() names them. docs/guide/kernels.md has an
// example.

// An array parameter. Its offset and pitches count elements of `type`.
#define ARRAY(type, name) IMAGE(type, name), uint name##_slice_pitch
#define ARRAY_ROW(name, z, y) (ROW(name, y) + (uint)(z)*name##_slice_pitch)

#define JOIN_NAMES(first, second) first##second

// The type of an element in memory, and the type that it is computed in: int or float.
#define STORED_TYPE(type) JOIN_NAMES(stored_, type)
#define VALUE_TYPE(type) JOIN_NAMES(value_, type)

// From an element in memory to its value.
#define LOAD(type, stored) JOIN_NAMES(load_, type)(stored)

// From the value of a `from` to an element of type `to`. It is rounded to nearest even and
// saturated, and NaN becomes 0 in an integer.
#define CONVERT(from, to, value) JOIN_NAMES(convert_from_, from)(to, value)

#define convert_from_u8(to, value) int_to_##to(value)
#define convert_from_u16 convert_from_u8
#define convert_from_i16 convert_from_u8
#define convert_from_i32 convert_from_u8
#define convert_from_f32(to, value) float_to_##to(value)
#define convert_from_f16 convert_from_f32

typedef uchar stored_u8;
typedef ushort stored_u16;
typedef short stored_i16;
typedef int stored_i32;
typedef ushort stored_f16;
typedef float stored_f32;

typedef int value_u8;
typedef int value_u16;
typedef int value_i16;
typedef int value_i32;
typedef float value_f16;
typedef float value_f32;

#define load_u8(stored) ((int)(stored))
#define load_u16 load_u8
#define load_i16 load_u8
#define load_i32 load_u8
#define load_f32(stored) (stored)

// Halves are converted with integers, since devices differ in how they treat denormals and NaN.
INLINE float load_f16(ushort stored) {
  const uint size = stored & 0x7fffu;
  const uint sign = (uint)(stored & 0x8000u) << 16;
  if (size > 0x7c00u) return as_float(0x7fc00000u);
  if (size == 0x7c00u) return as_float(sign | 0x7f800000u);
  if (size < 0x400u) return as_float(sign | as_uint((float)size * 0x1p-24f));
  return as_float(sign | ((size << 13) + 0x38000000u));
}

INLINE ushort float_to_f16(float value) {
  const uint size = as_uint(value) & 0x7fffffffu;
  const uint sign = as_uint(value) >> 16 & 0x8000u;
  if (size > 0x7f800000u) return 0x7e00;
  if (size < 0x38800000u) return (ushort)(sign | (uint)rint(as_float(size) * 0x1p24f));
  const uint rounded = (size - 0x38000000u + 0xfffu + (size >> 13 & 1u)) >> 13;
  return (ushort)(sign | min(rounded, 0x7c00u));
}

INLINE int float_to_i32(float value) {
  if (value >= 0x1p31f) return 0x7fffffff;
  if (value > -0x1p31f) return (int)rint(value);
  return value < 0.0f ? -0x7fffffff - 1 : 0;
}

// Devices differ in which NaN they make.
INLINE float float_to_f32(float value) {
  return (as_uint(value) & 0x7fffffffu) > 0x7f800000u ? as_float(0x7fc00000u) : value;
}

#define int_to_u8(value) ((uchar)clamp((int)(value), 0, 255))
#define int_to_u16(value) ((ushort)clamp((int)(value), 0, 65535))
#define int_to_i16(value) ((short)clamp((int)(value), -32768, 32767))
#define int_to_i32(value) ((int)(value))
#define int_to_f16(value) float_to_f16((float)(value))
#define int_to_f32(value) ((float)(value))
#define float_to_u8(value) int_to_u8(float_to_i32(value))
#define float_to_u16(value) int_to_u16(float_to_i32(value))
#define float_to_i16(value) int_to_i16(float_to_i32(value))
