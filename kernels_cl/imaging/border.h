// What lies beyond an image's edge. The rule is an argument of the launch, so it costs no
// specialisation; algorithms/core/border.hpp makes it from an operation's parameters.

#define BORDER_MIRROR 0    // c b | a b c
#define BORDER_REFLECT 1   // b a | a b c
#define BORDER_REPEAT 2    // a a | a b c
#define BORDER_WRAP 3      // y z | a b c
#define BORDER_CONSTANT 4  // v v | a b c

// The constant is already rounded to the image's element type. Only an int32 needs `integer`.
typedef struct {
  int rule;
  int integer;
  float number;
} Border;

// The place from 0 to length - 1 that stands for `place`, or -1 where the constant does.
INLINE int bordered(int place, int length, int rule) {
  if ((uint)place < (uint)length) return place;
  if (rule == BORDER_CONSTANT) return -1;
  if (rule == BORDER_REPEAT) return place < 0 ? 0 : length - 1;
  const int period = rule == BORDER_WRAP ? length : max(2 * length - 2 + 2 * rule, 1);
  int turned = place < 0 ? place + period : place;
  // Division is slow on a GPU, and is needed only more than a period away.
  if ((uint)turned >= (uint)period) {
    turned = place % period;
    turned += turned < 0 ? period : 0;
  }
  return turned < length ? turned : period - turned - rule;
}

INLINE int mirrored(int place, int length) {
  return bordered(place, length, BORDER_MIRROR);
}

// The same up to 3 beyond either end, with no branch or division to hold up the loads.
INLINE int mirrored_nearby(int place, int length) {
  UNROLLED
  for (int bounce = 0; bounce < 2; ++bounce) {
    place = max(place, -place);
    place = min(place, 2 * length - 2 - place);
  }
  return max(place, 0);
}
