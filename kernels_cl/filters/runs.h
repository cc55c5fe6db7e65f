// A *run* is RUN consecutive elements of a row, which one item moves with one load or store. At the
// row's ends, and in a view that is not aligned, it moves them one by one.
//
// Include source.h first. Defines: RUN, which is 1, 2 or 4.

INLINE uint low_halves(uint a, uint b) {
#ifdef NVIDIA_SM
  return permute_bytes(a, b, 0x5410u);
#else
  return as_uint((ushort2)((ushort)a, (ushort)b));
#endif
}

INLINE uint low_bytes(uint a, uint b, uint c, uint d) {
#ifdef NVIDIA_SM
  return low_halves(permute_bytes(a, b, 0x40u), permute_bytes(c, d, 0x40u));
#else
  return as_uint((uchar4)((uchar)a, (uchar)b, (uchar)c, (uchar)d));
#endif
}

INLINE bool is_aligned(GLOBAL const uchar* image, uint pitch, int bytes) {
  return (((uint)(size_t)image | pitch) & (RUN * bytes - 1)) == 0;
}

// Whether the run at element `i`, a multiple of RUN, can be moved whole in every row.
INLINE bool is_whole_run(GLOBAL const uchar* image, uint pitch, int length, int i, int bytes) {
  return i >= 0 && i + RUN <= length && is_aligned(image, pitch, bytes);
}

// A whole run, as its bytes lie in memory.
INLINE uint4 read_run(GLOBAL const uchar* image, uint offset, int bytes) {
  if (RUN * bytes == 16) return *(GLOBAL const uint4*)(image + offset);
  if (RUN * bytes < 8) return make_uint4(read_stored(image, offset, RUN * bytes), 0, 0, 0);
  const uint2 words = *(GLOBAL const uint2*)(image + offset);
  return make_uint4(words.x, words.y, 0, 0);
}

INLINE uint element_of(uint4 run, int v, int bytes) {
  const int at = v * bytes;
  const uint word = at < 4 ? run.x : at < 8 ? run.y : at < 12 ? run.z : run.w;
  return bytes == 4 ? word : word >> (at % 4 * 8) & ((1u << (bytes % 4 * 8)) - 1);
}

// The run of these stored elements. Bits above their size are dropped.
INLINE uint4 run_of(const uint* stored, int bytes) {
  const uint a = stored[0], b = stored[1 % RUN], c = stored[2 % RUN], d = stored[3 % RUN];
  if (bytes == 4) return make_uint4(a, b, c, d);
  if (bytes == 2) return make_uint4(low_halves(a, b), low_halves(c, d), 0, 0);
  return make_uint4(low_bytes(a, b, c, d), 0, 0, 0);
}

// Unless the run is whole, only the first `count` elements are written.
INLINE void write_run(GLOBAL uchar* image, uint offset, bool is_whole, int count, int bytes,
                      const uint* stored) {
  if (!is_whole) {
    UNROLLED
    for (int v = 0; v < RUN; ++v) {
      if (v < count) write_stored(image, offset + v * bytes, bytes, stored[v]);
    }
    return;
  }
  const uint4 run = run_of(stored, bytes);
  if (RUN * bytes == 16) {
    *(GLOBAL uint4*)(image + offset) = run;
  } else if (RUN * bytes == 8) {
    *(GLOBAL uint2*)(image + offset) = make_uint2(run.x, run.y);
  } else {
    write_stored(image, offset, RUN * bytes, run.x);
  }
}
