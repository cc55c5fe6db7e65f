// Defines: CHANNELS (1 or 3), DEEP (16-bit samples).

#if DEEP
typedef ushort Sample;
#else
typedef uchar Sample;
#endif

#define BACKGROUND 0
#define SHADOW 127
#define MOVING 255

#define EACH_CHANNEL(c) \
  UNROLLED              \
  for (int c = 0; c < CHANNELS; ++c)
