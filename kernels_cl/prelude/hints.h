// Hints to NVIDIA's compiler and caches. They change no result, and elsewhere do nothing.

// Keeps a value in a register that the compiler would otherwise recompute in each iteration. The
// value goes through a shuffle, which the compiler cannot rematerialise. Every lane of the team
// must call it.
INLINE uint pinned(uint value) {
#ifdef NVIDIA_SM
  value = shuffle_in_hardware(value, lane_id());
#endif
  return value;
}

INLINE void warm_cache(GLOBAL const uint* word) {
#ifdef NVIDIA_SM
  asm volatile("prefetch.global.L1 [%0];" ::"l"(word));
#endif
}
