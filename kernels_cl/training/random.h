// Random numbers that depend on nothing but a seed and a count, so any item can draw any of them.

INLINE uint scramble(uint value) {
  value = (value ^ (value >> 16)) * 0x85ebca6bu;
  value = (value ^ (value >> 13)) * 0xc2b2ae35u;
  return value ^ (value >> 16);
}

INLINE uint random_stream(uint seed, uint number) {
  return scramble(scramble(seed) + number);
}

INLINE uint random_word(uint* stream) {
  *stream += 0x9e3779b9u;
  return scramble(*stream);
}

// Both ends included.
INLINE int random_between(uint* stream, int lowest, int highest) {
  return lowest + (int)(random_word(stream) % (uint)(highest - lowest + 1));
}

INLINE int random_within(uint* stream, int reach) {
  return random_between(stream, -reach, reach);
}

// Likelier near 0.
INLINE int random_peaked(uint* stream, int reach) {
  const int first = random_within(stream, reach);
  return (first + random_within(stream, reach)) / 2;
}

INLINE bool random_chance(uint* stream, int percent) {
  return random_between(stream, 0, 99) < percent;
}
