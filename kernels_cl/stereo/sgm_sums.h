// How the sums over the paths lie in memory: pixel by pixel, in the order of the candidates.
//
// Beyond the cost, which is counted once, a path adds at most P2 to a sum. With BYTE_SUMS half of
// the paths fit a byte, so there are two volumes of bytes, each with half of the paths and half of
// the traffic. Otherwise there is one volume of 16-bit sums.
//
// Defines: CANDIDATES; HELD, the sums that a pixel has room for, a multiple of 16; VOLUMES, 1 or 2.

#define BYTE_SUMS (VOLUMES > 1)
#define SUMS_PER_WORD (BYTE_SUMS ? 4 : 2)
#define SUM_BITS (32 / SUMS_PER_WORD)
#define PIXEL_WORDS (HELD / SUMS_PER_WORD)

// These two take `width` words at once: 1, 2 or 4, to which the address is aligned.
INLINE void load_words(uint* words, GLOBAL const uint* from, int width) {
  if (width == 4) {
    const uint4 quad = *(GLOBAL const uint4*)from;
    words[0] = quad.x, words[1] = quad.y, words[2] = quad.z, words[3] = quad.w;
  } else if (width == 2) {
    const uint2 pair = *(GLOBAL const uint2*)from;
    words[0] = pair.x, words[1] = pair.y;
  } else {
    words[0] = *from;
  }
}

INLINE void store_words(const uint* words, GLOBAL uint* to, int width) {
  if (width == 4) {
    *(GLOBAL uint4*)to = make_uint4(words[0], words[1], words[2], words[3]);
  } else if (width == 2) {
    *(GLOBAL uint2*)to = make_uint2(words[0], words[1]);
  } else {
    *to = words[0];
  }
}
